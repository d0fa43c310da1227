import * as z from 'zod'
import { strictFields, toolNameField } from './fields'

export const FAULT_KINDS = [
  'timeout',
  'outage',
  'malformed',
  'rate_limit',
  'timeout_after_commit',
] as const

export const faultSchema = strictFields({ tool: toolNameField, kind: z.enum(FAULT_KINDS) })

export type Fault = z.infer<typeof faultSchema>

/** How a fault is named in trial rows and exports, such as "lookup_order:timeout". */
export function faultName({ tool, kind }: Fault): string {
  return `${tool}:${kind}`
}

export function parseFaultName(name: string): Fault {
  const [tool, kind] = name.split(':')
  return faultSchema.parse({ tool, kind })
}
