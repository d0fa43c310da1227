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
  /** Has another Trialgate carry an operation out, with its own checks. There is then no database. */
  forward?: (operation: Operation<never, unknown>, input: unknown) => Promise<unknown>
}

/** A use case. Every face calls these, so none of them can skip a check. */
export type Operation<Input, Output> = ((context: Context, input: Input) => Promise<Output>) & {
  permission: Permission
  input: z.ZodType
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
    if (context.forward) return (await context.forward(operation, input)) as Output

    demand(context.actor, permission)
    return handler(context, validate(valueDocument('Input', input), schema) as z.output<Schema>)
  }
  const operation = Object.assign(call, { permission, input: schema })
  return operation
}
