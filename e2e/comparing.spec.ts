import { fails, promptOf, says } from '@/test/support/chat'
import { A_CENT_A_CALL, agentAt, suiteOf } from '@/test/support/definitions'
import { expect, look, open, test } from './fixtures'

test("the overview's alert leads to the step where the new version went wrong", async ({
  page,
  site,
}) => {
  await open(page, site.url)
  const alert = page.getByRole('list', { name: 'Regression alerts' }).getByRole('listitem')
  await expect(alert).toContainText(/demo-bot@2\.0\.0.*The pass rate fell/)
  await look(page, 'overview')

  await alert.getByRole('link', { name: 'Compare' }).click()
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText(
    /−\d+.*paired cases.*can detect a drop/,
  )
  await expect(page.getByRole('table', { name: 'Changes' })).toContainText('citation')
  await look(page, 'compare')

  await page.getByLabel('Change', { exact: true }).selectOption('fixed')
  await expect(page.getByText('No case fits these filters')).toBeVisible()
  await page.getByLabel('Change', { exact: true }).selectOption('regressed')
  await page.getByRole('button', { name: 'return-window', exact: true }).click()
  await expect(
    page
      .getByRole('listitem')
      .filter({ hasText: 'The traces part here' })
      .getByRole('note')
      .first(),
  ).toBeInViewport()
  await look(page, 'compare-traces')

  await page.setViewportSize({ width: 390, height: 800 })
  await page.keyboard.press('Escape')
  await look(page, 'phone-compare')
  await page.setViewportSize({ width: 1440, height: 900 })

  await open(page, `${site.url}/regressions`)
  await page.getByRole('link', { name: 'demo-bot@2.0.0' }).click()
  await expect(page.getByRole('figure').first().getByText('2.0.0')).toBeVisible()
  await expect(page.getByRole('figure')).toHaveCount(3)
  await look(page, 'agent-history')
})

test('a run stops early from the form, and a mismatch is mended by rescoring', async ({
  page,
  site,
}) => {
  const model = await site.model(() => says('shipped'))
  const suiteFile = site.write('suite.json', suiteOf(300, { version: '1' }))
  const agentFile = (version: string) =>
    site.write('agent.json', agentAt(model, A_CENT_A_CALL, { version }))
  const base = await site.json('run', suiteFile, '--agent', agentFile('1'))

  model.handler = () => fails(400)
  const stricter = site.write(
    'stricter.json',
    suiteOf(300, { version: '2', gate: { passRate: 1 } }),
  )
  const other = await site.json('run', stricter, '--agent', agentFile('2'))

  model.handler = (request) => says(/[02468]$/.test(promptOf(request)) ? 'lost' : 'shipped')
  await open(page, `${site.url}/runs/new?suite=orders@1&agent=bot@2`)
  await page.getByLabel('Compare with').selectOption(base.id)
  await page.getByLabel('Stop as soon as').check()
  await look(page, 'launch-against')
  await page.getByRole('button', { name: 'Launch' }).click()

  await expect(page.getByRole('region', { name: 'Gate' })).toContainText(
    'Incomplete: The run stopped early',
  )
  await expect(page.getByRole('complementary', { name: 'Summary' })).toContainText(
    /Worse.*Saved by stopping early/,
  )
  await look(page, 'stopped-early')

  await open(page, `${site.url}/compare?base=${base.id}&candidate=${other.id}`)
  await expect(page.getByText('These runs cannot be compared')).toBeVisible()
  await page.getByRole('button', { name: 'Rescore the base by orders@2' }).click()
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText(
    'Inconclusive: no case was scored in both runs.',
  )
})
