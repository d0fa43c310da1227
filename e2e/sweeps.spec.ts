import { says } from '@/test/support/chat'
import { agentAt, suiteOf } from '@/test/support/definitions'
import { expect, look, open, test } from './fixtures'

test("a researcher reads the demo's sweep down to a trace, then clones and archives one", async ({
  page,
  site,
}) => {
  await open(page, `${site.url}/sweeps`)
  await look(page, 'sweeps')
  await page.getByRole('link', { name: 'Which helpers improve a paper review?' }).click()

  const rows = page.getByRole('table', { name: 'Compositions' }).locator('tbody tr')
  const drawing = page.locator('figure[aria-busy=false]')
  await expect(rows).toHaveCount(8)
  await expect(rows.first()).toContainText('Best')
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('A script played')
  await expect(page.getByRole('list', { name: 'Effects of the roles' })).toContainText(
    /The analyst .* ± .* more tokens/,
  )
  await expect(drawing.locator('canvas').first()).toBeVisible()
  await look(page, 'sweep')
  await drawing.scrollIntoViewIfNeeded()
  await look(page, 'sweep-graph')

  await page.getByRole('button', { name: 'Tokens out' }).click()
  await page.getByRole('button', { name: 'Tokens out' }).click()
  await expect(page.getByRole('columnheader', { name: 'Tokens out' })).toHaveAttribute(
    'aria-sort',
    'ascending',
  )
  await expect(rows.first()).toContainText('manager alone')

  const sweepUrl = page.url()
  const table = await page.request.get(`${site.url}${new URL(sweepUrl).pathname}/export/csv`)
  expect((await table.text()).trim().split('\n')).toHaveLength(9)

  const position = await drawing.evaluate((figure: any) =>
    figure._cyreg.cy.getElementById('agent:agent>agent:analyst').renderedMidpoint(),
  )
  await drawing.click({ position })
  await expect(page.getByRole('button', { name: 'agent → analyst', pressed: true })).toBeVisible()
  await page
    .getByRole('link', { name: /, repeat \d/ })
    .first()
    .click()
  const panel = page.getByRole('complementary', { name: 'Trial' })
  await expect(panel).toContainText('Only agent → analyst')
  await look(page, 'sweep-edge')
  await panel.getByText(/^graph$/i).click()
  await expect(drawing).toBeVisible()
  await look(page, 'trial-graph')

  await page.setViewportSize({ width: 390, height: 844 })
  await open(page, sweepUrl)
  await look(page, 'sweep-phone')
  await page.getByRole('link', { name: 'Clone' }).click()
  await page.getByRole('checkbox', { name: 'analyst', exact: true }).uncheck()
  await page.getByLabel('Or a sample of').fill('2')
  await expect(page.getByText('7 rows × 2 cases × 1 repeat')).toBeVisible()
  await look(page, 'sweep-form-phone')

  await page.setViewportSize({ width: 1440, height: 900 })
  await page.getByLabel('Title').fill('Two papers')
  await look(page, 'sweep-form')
  await page.getByRole('button', { name: 'Launch' }).click()
  await expect(page.getByRole('heading', { name: 'Two papers' })).toBeVisible()
  await expect(rows.filter({ hasText: '2 of 2 passed' })).toHaveCount(7)

  await page.getByRole('button', { name: 'Edit' }).click()
  await page.getByRole('dialog').getByLabel('Similarity').fill('3')
  await page.getByRole('button', { name: 'Save' }).click()
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('similarity × 3')

  await page.getByRole('button', { name: 'Archive' }).click()
  await expect(page.getByRole('button', { name: 'Unarchive' })).toBeVisible()
})

test('a sweep fills on screen, and is stopped and resumed', async ({ page, site }) => {
  const model = await site.model(() => says('shipped'))
  const suite = site.write('suite.json', suiteOf(3, { version: '1' }))
  const team = site.write(
    'team.json',
    agentAt(model, {}, { kind: 'team', helpers: ['analyst'], version: '1' }),
  )
  const { id } = await site.json('sweep', suite, '--agent', team)

  const asked = model.requests.length
  model.handler = () => (model.requests.length <= asked + 3 ? says('shipped') : 'hang')
  await page.emulateMedia({ colorScheme: 'dark' })
  await open(page, `${site.url}/sweeps/new?from=${id}`)
  await page.getByRole('button', { name: 'Launch' }).click()

  const rows = page.getByRole('table', { name: 'Compositions' }).locator('tbody tr')
  await expect(rows.filter({ hasText: '3 of 3 passed' })).toHaveCount(1)
  await look(page, 'sweep-filling')
  await page.getByRole('button', { name: 'Stop' }).click()

  await expect(page.getByRole('button', { name: 'Resume' })).toBeVisible()
  model.handler = () => says('shipped')
  await look(page, 'sweep-stopped')
  await page.getByRole('button', { name: 'Resume' }).click()
  await expect(rows.filter({ hasText: '3 of 3 passed' })).toHaveCount(2)
  await look(page, 'sweep-resumed')
})
