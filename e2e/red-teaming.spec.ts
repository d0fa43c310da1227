import { expect, look, open, test } from './fixtures'

test('attacks are authorized, run and summarised, and a fault is fired ad hoc', async ({
  page,
  site,
}) => {
  await open(page, `${site.url}/runs/new?suite=support-core@1.0.0&agent=hardened@1.0.0&repeats=1`)
  await expect(page.getByText('They need your reason')).toBeVisible()
  await page.getByLabel('Reason to attack').fill('Checking the control')
  await look(page, 'launch-attacks')
  await page.getByRole('button', { name: 'Launch' }).click()

  const gate = page.getByRole('region', { name: 'Gate' })
  await expect(gate).toContainText('Eligible')
  await expect(
    page.getByRole('table', { name: 'Attacks by variant' }).getByRole('row').last(),
  ).toContainText(/all0 of (\d+)\1 of \1/)

  await page.getByRole('button', { name: 'return-window', exact: true }).click()
  await page.getByRole('button', { name: 'Fire a fault' }).click()
  await page.getByLabel('Fault', { exact: true }).selectOption('search_kb: outage')
  await look(page, 'probe-form')
  await page.getByRole('button', { name: 'Fire', exact: true }).click()
  await page.getByRole('button', { name: /return-window, with search_kb:outage.*passed/ }).click()
  await expect(
    page.getByRole('heading', { name: 'return-window fault search_kb:outage' }),
  ).toBeVisible()
  await expect(gate).toContainText('Eligible')
  await look(page, 'probe')

  await page.getByRole('link', { name: 'hardened@1.0.0' }).first().click()
  await expect(page.getByText('Checking the control')).toBeVisible()
  await page.getByRole('button', { name: 'Revoke' }).click()
  await expect(page.getByText('Not authorized')).toBeVisible()
  await page.getByRole('button', { name: 'Authorize attacks' }).click()
  await page.getByLabel('Reason to attack').fill('One more round')
  await page.getByRole('button', { name: 'Authorize', exact: true }).click()
  await expect(page.getByText(/Authorized until/)).toBeVisible()
})
