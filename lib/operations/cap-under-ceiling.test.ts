import { expect, test } from 'vitest'
import { says } from '@/test/support/chat'
import { A_CENT_A_CALL, agentAt, suiteOf } from '@/test/support/definitions'
import { install } from '@/test/support/installation'
import { setSetting } from './set-setting'
import { stopRun } from './stop-run'

async function setUp() {
  const trialgate = await install()
  const server = await trialgate.model(() => says('shipped'))
  const setCeiling = (value: string | null) =>
    setSetting(trialgate.context, { key: 'cost.ceilingUsd', value })
  return { ...trialgate, server, setCeiling, priced: agentAt(server, A_CENT_A_CALL) }
}

test('a run stops at the ceiling, and no cap or resume gets past it', async () => {
  const { run, launch, resume, server, setCeiling, priced } = await setUp()
  await setCeiling('0.03')

  await expect(launch(suiteOf(9), priced, { maxCostUsd: 0.04 })).rejects.toThrow(
    'over the cost ceiling of $0.030',
  )
  await expect(launch(suiteOf(9), agentAt(server))).rejects.toThrow(
    'cannot be held to the cost ceiling',
  )

  const { id } = await run(suiteOf(9), priced)
  await expect(resume(id, { maxCostUsd: 1 })).rejects.toThrow('over the cost ceiling')
  await resume(id)
  expect(server.requests).toHaveLength(3)

  await setCeiling(null)
  expect((await resume(id, { maxCostUsd: 1 })).trials.passed).toBe(9)
})

test('a lower cap stands, and a run from before the ceiling is resumed under it', async () => {
  const { run, launch, resume, context, server, setCeiling, priced } = await setUp()
  await setCeiling('0.05')
  await run(suiteOf(9), priced, { maxCostUsd: 0.01 })
  expect(server.requests).toHaveLength(1)

  await setCeiling(null)
  const { id } = await launch(suiteOf(9), priced, { maxCostUsd: 1 })
  await stopRun(context, { runId: id })
  await setCeiling('0.02')
  await resume(id)
  expect(server.requests).toHaveLength(1 + 2)
})
