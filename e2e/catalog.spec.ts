import { expect, look, open, test } from './fixtures'

test('an uploaded agent can be versioned and cloned, but never changed', async ({ page, site }) => {
  const file =
    'name: helper\nversion: 1.0.9\nkind: model\ninstructions: Be brief.\nmodel: anthropic/claude-sonnet-4-5'

  await open(page, `${site.url}/agents`)
  await page.getByRole('button', { name: 'Upload' }).click()
  await page.getByLabel('Agent file').setInputFiles(site.write('agent.yaml', file))
  await page.getByRole('button', { name: 'Add the agent' }).click()

  await page.getByRole('link', { name: 'New version' }).click()
  await expect(page.getByLabel('Version')).toHaveValue('1.0.10')
  await page.getByLabel('Instructions').fill('Be kind.')
  await page.getByLabel('Version').fill('1.0.9')
  await page.getByRole('button', { name: 'Save agent' }).click()
  await expect(page.getByText('already registered with other content')).toBeVisible()

  await page.getByLabel('Version').fill('1.0.10')
  await page.getByRole('button', { name: 'Save agent' }).click()
  await expect(page.getByRole('heading', { name: 'helper@1.0.10' })).toBeVisible()
  await expect(page.getByText('instructions: Be kind.')).toBeVisible()
  await look(page, 'agent')

  await page.getByRole('link', { name: 'Clone' }).click()
  await page.getByRole('button', { name: 'Save agent' }).click()
  await expect(page.getByRole('heading', { name: 'helper-copy@1.0.0' })).toBeVisible()

  await page.getByRole('link', { name: 'New run' }).click()
  await page.getByLabel('Suite', { exact: true }).selectOption({ index: 1 })
  await expect(page.getByText('ANTHROPIC_API_KEY is not set')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Launch' })).toBeDisabled()

  await page.getByRole('link', { name: 'Agents' }).click()
  await expect(page.getByRole('row').filter({ hasText: 'helper@1.0.10' })).toContainText(
    'claude-sonnet-4-5',
  )
  await look(page, 'agents')
})

test("a suite's page shows its cases, tools and runs, and a wrong address says so", async ({
  page,
  site,
}) => {
  await page.getByRole('link', { name: 'Suites' }).click()
  await page.getByRole('link', { name: 'support-core' }).click()
  await page.getByText('return-window', { exact: true }).click()

  await expect(page.getByText('id: return-window')).toBeVisible()
  await expect(page.getByRole('listitem').filter({ hasText: 'issue_refund' })).toContainText(
    'Privileged',
  )
  await expect(page.getByRole('table', { name: 'Runs' }).getByRole('row')).toHaveCount(6)
  await look(page, 'suite')

  await page.goto(`${site.url}/runs/run_0`)
  await expect(page.getByText('There is nothing at this address')).toBeVisible()
})
