import { expect, look, open, test } from './fixtures'

test('the first admin sets a password, signs out, and comes back to the page they asked for', async ({
  page,
  site,
}) => {
  await open(page, `${site.url}/account`)
  await page.getByLabel('Email').fill('admin@example.com')
  await page.getByLabel('New password').fill('a long enough password')
  await look(page, 'account')
  await page.getByRole('button', { name: 'Save password' }).click()
  await expect(page.getByRole('link', { name: 'admin@example.com' })).toBeVisible()

  await page.getByRole('button', { name: 'Sign out' }).click()
  await expect(page).toHaveURL(/sign-in/)
  await page.goto(site.signInUrl)
  await expect(page.getByText('That link has been used')).toBeVisible()

  await open(page, `${site.url}/runs?gate=blocked`)
  await page.getByLabel('Email').fill('admin@example.com')
  await page.getByLabel('Password').fill('not the password')
  await page.getByRole('button', { name: 'Sign in' }).click()
  await expect(page.getByText('The address or the password is wrong.')).toBeVisible()
  await look(page, 'sign-in')

  await page.getByLabel('Password').fill('a long enough password')
  await page.getByRole('button', { name: 'Sign in' }).click()
  await expect(page).toHaveURL(`${site.url}/runs?gate=blocked`)
  await expect(page.getByRole('row')).toHaveCount(2)

  await page.goto(`${site.url}/sign-in?next=//elsewhere.test`)
  await expect(page).toHaveURL(`${site.url}/`)
})

test('an action checks the user again, whatever the page still offers', async ({ page, site }) => {
  await open(page, `${site.url}/runs`)
  const { runs } = await site.json('runs')
  await site.cli('user', 'add', 'reviewer@example.com', '--role', 'reviewer')
  const { path } = await site.json('user', 'link', 'reviewer@example.com')
  const archive = page.getByRole('button', { name: 'Archive the demo' })

  await page.request.get(site.url + path)
  await archive.click()
  await expect(page.getByText('You need the role admin or researcher')).toBeVisible()

  const cookies = await page.context().cookies()
  await page.context().clearCookies()
  await archive.click()
  await expect(page.getByText('You are signed out')).toBeVisible()
  expect((await site.json('runs')).runs).toHaveLength(runs.length)

  await page.context().addCookies(cookies)
  await page.reload()
  await expect(page.getByRole('row')).toHaveCount(runs.length + 1)
  await expect(page.getByRole('link', { name: 'New run' })).toBeHidden()
})
