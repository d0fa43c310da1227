import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { says } from '@/test/support/chat'
import { expect, look, open, test } from './fixtures'

const GRADES = {
  accuracy: {
    reason: 'It quotes the paper faithfully.',
    scores: { facts: 5, method: 3, domain: 3 },
  },
  constructiveness: {
    reason: 'It gives some advice.',
    scores: { actionable: 3, balanced: 4, guiding: 2 },
  },
  planning: { reason: 'The analyst was heeded.', scores: { flow: 5, decisions: 4, efficiency: 4 } },
}

test('a team made in the form reviews papers, and a trial shows its review and delegations', async ({
  page,
  site,
}) => {
  await open(page, `${site.url}/agents/new?kind=team`)
  await page.getByLabel('Name').fill('pair')
  await page.getByLabel('Provider').selectOption('scripted')
  await page.getByRole('button', { name: 'Remove analyst' }).click()
  await look(page, 'team-form')
  await page.setViewportSize({ width: 390, height: 844 })
  await look(page, 'team-form-phone')
  await page.setViewportSize({ width: 1440, height: 900 })
  await page.getByRole('button', { name: 'Save team' }).click()
  await expect(page.getByRole('heading', { name: /^pair/ })).toBeVisible()

  await open(page, `${site.url}/runs/new?suite=peer-review-sample@1.0.0&agent=pair@1.0.0`)
  await expect(page.getByText('Off', { exact: true })).toBeVisible()
  await look(page, 'review-launch')

  const judge = await site.model(() => says(JSON.stringify(GRADES)))
  const sample = readFileSync('suites/peer-review-sample.yaml', 'utf8').replace(
    '-sample',
    '-judged',
  )
  const model = { api: 'openai-chat', id: 'judge', baseUrl: judge.origin }
  const suite = site.write('judged.yaml', `${sample}judge: ${JSON.stringify({ model })}\n`)
  const run = await site.json('run', suite, '--agent', 'pair', '--repeats', '1')

  await open(page, `${site.url}/runs/${run.id}`)
  await expect(page.getByRole('row', { name: /^Technical accuracy 0.67/ })).toBeVisible()
  await look(page, 'review-run')
  await page.getByRole('button', { name: /^emoji-sentiment, repeat/ }).click()

  const panel = page.getByRole('complementary', { name: 'Trial' })
  await expect(panel.getByRole('region', { name: 'Generated review' })).toContainText(
    'scripted model',
  )
  await expect(panel.getByRole('region', { name: 'Reference reviews' })).toContainText(
    'Model-written',
  )
  await look(page, 'review-trial')
  await panel.getByText('The analyst was heeded.').scrollIntoViewIfNeeded()
  await look(page, 'review-trial-judge')

  await panel.getByRole('button', { name: 'trace' }).click()
  await panel.getByText('Delegated to the researcher').scrollIntoViewIfNeeded()
  await panel.getByText('The researcher replied').scrollIntoViewIfNeeded()
  await look(page, 'delegation')
  await page.setViewportSize({ width: 390, height: 844 })
  await look(page, 'delegation-phone')
  await panel.getByRole('button', { name: 'review' }).click()
  await panel.getByRole('table', { name: 'Ratings' }).scrollIntoViewIfNeeded()
  await look(page, 'review-trial-phone')
})

test('the dashboard downloads PeerRead in steps, and makes a suite', async ({ page, site }) => {
  const tree = Array.from({ length: 7 }, (_, index) => ({ path: `${index + 1}.json` }))
  const mirror = await site.model(async ({ url }) => {
    if (url.endsWith('/dev/reviews')) return { json: { tree } }
    if (!url.includes('/reviews/')) return { status: 404, text: '' }

    // Slow enough for the papers to take two steps.
    await sleep(1600)
    return { json: { title: 'On Parsing', abstract: 'We parse.' } }
  })

  await open(page, `${site.url}/suites`)
  await page.getByRole('button', { name: 'Import PeerRead' }).click()
  await page.getByLabel('Mirror').fill(mirror.origin)
  await page.getByRole('button', { name: 'Make the suite' }).click()
  await expect(page.getByText('6 of 7 papers')).toBeVisible()
  await look(page, 'peerread')
  await page.setViewportSize({ width: 390, height: 844 })
  await look(page, 'peerread-phone')
  await page.getByRole('link', { name: 'Open the suite' }).click()

  await expect(page.getByText('acl_2017/7')).toBeVisible()
})
