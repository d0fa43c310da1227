import { expect, look, open, test } from './fixtures'

test("the server's runner plays an http agent in a world file, and labels what it cannot check", async ({
  page,
  site,
}) => {
  const agent = await site.model(async ({ body }) => {
    await fetch(`${body.toolsUrl}/reserve`, { method: 'POST', body: '{"count":2}' })
    return { json: { output: 'They are reserved.', usage: { inputTokens: 70, outputTokens: 9 } } }
  })
  const upload = async (kind: string, files: Record<string, string>) => {
    await open(page, `${site.url}/${kind}s`)
    await page.getByRole('button', { name: 'Upload' }).click()
    for (const [label, file] of Object.entries(files))
      await page.getByLabel(label).setInputFiles(file)
    await page.getByRole('button', { name: `Add the ${kind}` }).click()
  }

  const folder = 'docs/examples/world'
  await upload('suite', {
    'Suite file': `${folder}/suite.yaml`,
    'Cases file or world file': `${folder}/world.ts`,
  })
  await expect(page.getByText('1 file, hashed with the suite')).toBeVisible()
  await look(page, 'own-world')
  await page.setViewportSize({ width: 390, height: 844 })
  await look(page, 'own-world-phone')
  await page.setViewportSize({ width: 1440, height: 900 })

  const definition = {
    name: 'mine',
    version: '2',
    revision: '3f9c2e1',
    kind: 'http',
    url: agent.origin,
  }
  await upload('agent', { 'Agent file': site.write('agent.json', definition) })
  await expect(page.getByText('declared, not verified')).toBeVisible()
  await look(page, 'own-agent')

  await page.getByRole('link', { name: 'New run' }).click()
  const suites = page.getByLabel('Suite', { exact: true })
  await suites.selectOption({ label: await suites.getByText(/^lamps/).innerText() })
  await page.getByRole('button', { name: 'Launch' }).click()

  await expect(page.getByText('420 tokens in, 54 out, as reported by the agent')).toBeVisible()
  await expect(page.getByRole('row').filter({ hasText: /^stock/i })).toBeVisible()
  await look(page, 'own-run')

  await page
    .getByRole('button', { name: /^too-many/ })
    .first()
    .click()
  await expect(page.getByText('3 lamps are left.').first()).toBeVisible()
  await look(page, 'own-trial')
  await page.setViewportSize({ width: 390, height: 844 })
  await look(page, 'own-trial-phone')
})
