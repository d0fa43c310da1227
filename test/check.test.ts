import { expect, onTestFinished, test } from 'vitest'
import { suiteOf } from './support/definitions'
import { createSandbox } from './support/sandbox'

test('check names an idle case and exits 1, passes support-core, and registers neither', async () => {
  const { cli, json, write, cleanUp } = createSandbox()
  onTestFinished(cleanUp)
  const cases = [{ id: 'lazy', prompt: 'Hi', expect: { excludes: ['password'] } }]
  const file = write('suite.json', suiteOf(0, { version: '1.0.0', cases }))

  const { code, stdout } = await cli('check', file)
  expect([code, stdout]).toEqual([1, expect.stringMatching(/1 problem and 0 warnings[^]*lazy/)])
  expect(await json('check', 'support-core')).toMatchObject({
    cases: 86,
    problems: [],
    warnings: [],
  })
  expect((await cli('check', 'orders')).stderr).toMatch(/No suite is registered as "orders"\.\s*$/)
})
