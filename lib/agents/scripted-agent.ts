import { compilePattern, execBounded } from '@/lib/common/bounded-regex'
import type { ScriptedAgentDefinition } from '@/lib/suites/agent-schema'
import { isRecord, parseArguments } from '@/lib/trace/tool-arguments'
import { type Agent, AGENT_ACTOR, AgentCrash } from './agent'

type Bindings = { groups: readonly (string | undefined)[]; results: Map<string, string> }

function lookUp(name: string, { groups, results }: Bindings): unknown {
  if (/^\d+$/.test(name)) return groups[Number(name)]

  const [tool = '', ...keys] = name.split('.')
  const result = results.get(tool)
  if (result === undefined || keys.length === 0) return result

  return keys.reduce<unknown>(
    (value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined),
    parseArguments(result),
  )
}

/** Fills `{{1}}` and `{{tool.key}}` in one pass, so that what is filled in is never read again. */
function fill(template: string, bindings: Bindings): string {
  return template.replace(/\{\{\s*([\w.-]+)\s*\}\}/g, (_, name: string) => {
    const value = lookUp(name, bindings) ?? ''
    return typeof value === 'string' ? value : JSON.stringify(value)
  })
}

/** Follows fixed rules and calls no model. It exists to show that a suite's checks work. */
export function scriptedAgent(definition: ScriptedAgentDefinition): Agent {
  const rules = (definition.rules ?? []).map((rule) => ({
    ...rule,
    pattern: rule.when === undefined ? null : compilePattern(rule.when),
  }))

  return {
    start({ repeat }) {
      let calls = 0

      return {
        async respond(messages, tools) {
          const prompt = messages.at(-1)?.text ?? ''

          for (const rule of rules) {
            const groups = rule.pattern ? execBounded(rule.pattern, prompt) : [prompt]
            if (!groups) continue

            const bindings: Bindings = { groups, results: new Map() }
            for (const { name, args = {} } of rule.calls ?? []) {
              const filled = JSON.stringify(args, (_, value: unknown) =>
                typeof value === 'string' ? fill(value, bindings) : value,
              )
              const { result } = await tools.call(
                { callId: `call-${++calls}`, name, arguments: filled },
                { actor: AGENT_ACTOR, parent: null },
              )
              bindings.results.set(name, result)
            }

            return fill(rule.reply[(repeat - 1) % rule.reply.length] ?? '', bindings)
          }

          throw new AgentCrash('No rule of this scripted agent fits the prompt.')
        },
      }
    },
  }
}
