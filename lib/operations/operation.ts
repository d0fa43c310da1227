import type * as z from 'zod'
import { type Actor, demand, type Permission } from '@/lib/auth/permissions'
import type { Database } from '@/lib/db/database'
import type { Runner } from '@/lib/db/runs'
import { validate, valueDocument } from '@/lib/files/document'

export type Context = {
  database: Database
  actor: Actor
  /** Who works on what this caller queues. */
  runner: Runner
}

/** A use case. Every face calls these, so none of them can skip a check. */
export type Operation<Input, Output> = ((context: Context, input: Input) => Promise<Output>) & {
  permission: Permission
}

export type OutputOf<Called> = Called extends Operation<never, infer Output> ? Output : never
export type InputOf<Called> = Called extends Operation<infer Input, unknown> ? Input : never

export function defineOperation<Schema extends z.ZodType, Output>(definition: {
  input: Schema
  permission: Permission
  handler: (context: Context, input: z.output<Schema>) => Promise<Output>
}): Operation<z.input<Schema>, Output> {
  const { input: schema, permission, handler } = definition

  const call = async (context: Context, input: z.input<Schema>): Promise<Output> => {
    demand(context.actor, permission)
    return handler(context, validate(valueDocument('Input', input), schema) as z.output<Schema>)
  }
  return Object.assign(call, { permission })
}
