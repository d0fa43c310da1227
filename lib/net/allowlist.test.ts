import fc from 'fast-check'
import { expect, test } from 'vitest'
import { DEFAULT_ORIGINS, parseOrigin, refuseAddress, refuseUrl } from './allowlist'

// These are decisions only. Nothing here opens a connection.

const added = new Set([
  'http://127.0.0.1:11434',
  'http://models.internal:8000',
  'https://gateway.example',
])
const refusalOf = (url: string) => refuseUrl(new URL(url), added)

test.each([
  'https://api.openai.com/v1/responses',
  'https://API.Anthropic.com:443/v1/messages',
  'http://127.0.0.1:11434/v1',
  'https://gateway.example/anything',
])('%s is allowed', (url) => {
  expect(refusalOf(url)).toBeNull()
})

test.each([
  'http://api.openai.com/v1',
  'https://api.openai.com:8443/v1',
  'https://api.openai.com.evil.example/v1',
  'https://evil-api.openai.com/v1',
  'https://api.openai.com@evil.example/v1',
  'https://user:secret@api.openai.com/v1',
  'https://evil.example/#@api.openai.com',
  'https://evil.example\\@api.openai.com',
  'https://api.\u043epenai.com/v1',
  'http://127.0.0.1:11435/v1',
  'https://127.0.0.1:11434/v1',
  'http://localhost:11434/v1',
  'blob:https://api.openai.com/1',
  'file:///etc/hosts',
])('%s is refused', (url) => {
  expect(refusalOf(url)).toEqual(expect.not.stringContaining('secret'))
  expect(refusalOf(url)).not.toBeNull()
})

test('a refusal gives the command that fixes it, safe to paste', () => {
  expect(refusalOf('http://localhost:8080/v1?key=1')).toMatch(
    /run: trialgate allow http:\/\/localhost:8080$/,
  )
  expect(refusalOf('https://a$(id).example/')).toMatch(
    /trialgate allow 'https:\/\/a\$\(id\)\.example'$/,
  )
})

test.each([
  ['https://api.openai.com', '93.184.216.34', true],
  ['https://api.openai.com', '64:ff9b::5db8:d822', true],
  ['https://api.openai.com', '10.0.0.5', false],
  ['https://api.openai.com', '127.0.0.1', false],
  ['https://api.openai.com', '::ffff:127.0.0.1', false],
  ['https://api.openai.com', '64:ff9b::a00:5', false],
  ['http://models.internal:8000', '10.0.0.5', true],
  ['http://models.internal:8000', '93.184.216.34', false],
  ['https://gateway.example', '::1', false],
  ['https://gateway.example', '0.0.0.0', false],
  ['https://gateway.example', '169.254.169.254', false],
  ['https://gateway.example', 'fd00:ec2::254', false],
  ['https://gateway.example', 'fe80::1', false],
  ['http://localhost:1', '::1', true],
])('%s at the address %s: allowed is %s', (url, address, allowed) => {
  expect(refuseAddress(new URL(url), address, added) === null).toBe(allowed)
})

test.each([
  'http://169.254.169.254',
  'http://0xa9fea9fe',
  'http://93.184.216.34',
  'https://*.example.com',
  'localhost:11434',
  'https://a:b@example.com',
])('not even an admin can add %s', (origin) => {
  expect(() => parseOrigin(origin)).toThrow(/never allowed|HTTPS only|An origin is/)
})

test('whatever surrounds an allowed host, only its exact origin gets through', () => {
  const piece = fc.constantFrom(
    '',
    '.',
    '@',
    ':',
    ':443',
    '/',
    '\\',
    '#',
    '?',
    'evil.example',
    '%2e',
    '-',
    'x',
  )
  const around = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''))

  fc.assert(
    fc.property(around, around, (before, after) => {
      const url = URL.parse(`https://${before}api.openai.com${after}`)
      fc.pre(url !== null && refuseUrl(url, new Set()) === null)
      expect([url.hostname, url.port, url.username, DEFAULT_ORIGINS.has(url.origin)]).toEqual([
        'api.openai.com',
        '',
        '',
        true,
      ])
    }),
  )
})
