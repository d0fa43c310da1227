import { clip } from '@/lib/common/format'
import { isBuiltInRole } from '@/lib/suites/team'
import type { Helper } from '@/lib/suites/team-schema'
import type { ToolDescription } from '@/lib/worlds/world'

const BUILT_IN = {
  researcher: {
    purpose: 'Gathers facts and takes actions with the tools.',
    instructions:
      'You are the researcher of a team. Use your tools to do the task that the manager gives ' +
      'you. Report what you found and where, and say what you could not find.',
  },
  analyst: {
    purpose: 'Checks findings for errors and gaps. Put the findings in the task.',
    instructions:
      'You are the analyst of a team. Check the findings that you are given for errors, gaps and ' +
      'unsupported claims. Begin with APPROVED if they are sound. Otherwise list what is still needed.',
  },
  synthesiser: {
    purpose: 'Writes the final answer. Put the findings and the required form in the task.',
    instructions:
      'You are the synthesiser of a team. Turn the findings that you are given into one clear ' +
      'answer, in the form that is asked for. Add no fact of your own.',
  },
}

const FLOW: [needs: string[], step: string][] = [
  [['researcher'], 'First have the researcher gather what is needed.'],
  [['analyst'], 'Have the analyst check the findings.'],
  [['analyst', 'researcher'], 'Until the analyst approves, send its objections back to research.'],
  [['synthesiser'], 'Last, have the synthesiser write the answer.'],
]

export const delegationToolName = (role: string): string => `delegate_to_${role}`

export function instructionsOf({ role, instructions }: Helper): string {
  return instructions ?? (isBuiltInRole(role) ? BUILT_IN[role].instructions : '')
}

export function delegationTool(helper: Helper): ToolDescription {
  const { role } = helper
  const purpose = isBuiltInRole(role) ? BUILT_IN[role].purpose : clip(instructionsOf(helper), 300)

  return {
    name: delegationToolName(role),
    description: `Give the ${role} a task, and get its reply. ${purpose}`,
    parameters: { type: 'object', properties: { task: { type: 'string' } }, required: ['task'] },
  }
}

/** The flow is only asked for. What the manager really did is for the trace to show. */
export function managerInstructions(own: string | undefined, helpers: readonly Helper[]): string {
  const roles = new Set(helpers.map(({ role }) => role))
  const flow = [
    'You manage a team. A helper sees only the task that you give it, and remembers no earlier one.',
    ...FLOW.flatMap(([needs, step]) => (needs.every((role) => roles.has(role)) ? step : [])),
    'Then give the final answer yourself.',
  ]

  return [own, roles.size > 0 && flow.join(' ')].filter(Boolean).join('\n\n')
}
