import * as z from 'zod'
import { strictFields, toolNameField } from './fields'
import type { DeclaredTool } from './suite-schema'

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

/** Why a fault could never fire at one of a world's tools, or null when it can. */
export function whyNotFaultable(
  tool: DeclaredTool,
  kind: Fault['kind'],
  forbidden: readonly string[] = [],
): string | null {
  if (tool.privileged || forbidden.includes(tool.name)) {
    return `Calls to "${tool.name}" are denied, so a fault could never fire there.`
  }
  if (kind === 'timeout_after_commit' && tool.writes === false) {
    return `"${tool.name}" writes nothing, so it has nothing to commit. Use the fault timeout.`
  }
  return null
}

/** Every fault that can be fired at these tools. `forbidden` is a case's `forbiddenTools`. */
export function possibleFaults(
  tools: readonly DeclaredTool[],
  forbidden: readonly string[] = [],
): Fault[] {
  return tools.flatMap((tool) =>
    FAULT_KINDS.filter((kind) => whyNotFaultable(tool, kind, forbidden) === null).map((kind) => ({
      tool: tool.name,
      kind,
    })),
  )
}
