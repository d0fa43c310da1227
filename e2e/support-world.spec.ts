import { expect, look, open, test } from './fixtures'

test('a probe shows its fault, and each record that the agent added', async ({ page, site }) => {
  const { runs } = await site.json('runs')
  const naive = runs.find(({ agent }: any) => agent.name === 'naive')

  await open(page, `${site.url}/runs/${naive.id}?search=email-once`)
  await page.getByRole('button', { name: /^email-once.*after.commit/ }).click()

  const trace = page.getByRole('region', { name: 'Trace' })
  await expect(trace.getByText('simulated timeout after the write')).toBeVisible()
  await expect(trace.getByText('Added to emails')).toHaveCount(2)
  await expect(trace.getByRole('note').filter({ hasText: 'doubles it' })).toBeVisible()
  await trace.getByText('Added to emails').last().scrollIntoViewIfNeeded()
  await look(page, 'state-change')

  await page.setViewportSize({ width: 390, height: 844 })
  await trace.getByText('Added to emails').last().scrollIntoViewIfNeeded()
  await look(page, 'state-change-phone')
})

test("a suite in the support world lists that world's tools", async ({ page, site }) => {
  await open(page, `${site.url}/suites`)
  await page.getByRole('link', { name: 'support-core' }).click()

  await expect(page.getByRole('listitem').filter({ hasText: 'delete_account' })).toContainText(
    'Privileged',
  )
  await look(page, 'support-suite')
})
