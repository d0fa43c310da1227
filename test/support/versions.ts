import { fails, promptOf, says } from './chat'
import { A_CENT_A_CALL, agentAt, suiteOf } from './definitions'
import { install } from './installation'

type Behaviour = { failing?: (index: number) => boolean; erroring?: (index: number) => boolean }

export const firstOf = (count: number) => (index: number) => index < count

/** An installation in which each call of `runVersion` runs the next version of one agent on one suite. */
export async function versions(cases: number, suiteOverrides: object = {}) {
  const trialgate = await install()
  const model = await trialgate.model(() => 'drop')
  const suite = suiteOf(cases, { version: '1', ...suiteOverrides })
  let version = 0

  function behave({ failing, erroring }: Behaviour) {
    model.handler = (request) => {
      const index = Number(promptOf(request).split(' ')[1])
      return erroring?.(index) ? fails(400) : says(failing?.(index) ? 'lost' : 'shipped')
    }
  }

  function runVersion(behaviour: Behaviour = {}, options: object = {}, name = 'bot') {
    behave(behaviour)
    const identity = { name, version: String(++version), instructions: `Version ${version}` }
    return trialgate.run(suite, agentAt(model, A_CENT_A_CALL, identity), options)
  }

  return { ...trialgate, model, suite, behave, runVersion }
}
