import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto'

/** OWASP's scrypt setting: each guess costs 128 MB. The stored form names it, so it can be raised. */
const COST = { N: 2 ** 17, r: 8, p: 1 }
const KEY_BYTES = 32

export const SHORTEST_PASSWORD = 12
export const LONGEST_PASSWORD = 1000

function derive(password: string, salt: Buffer, cost: typeof COST): Promise<Buffer> {
  const options = { ...cost, maxmem: 256 * cost.N * cost.r }

  return new Promise((resolve, reject) => {
    scrypt(password.normalize('NFKC'), salt, KEY_BYTES, options, (error, key) =>
      error ? reject(error) : resolve(key),
    )
  })
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16)
  const key = await derive(password, salt, COST)
  return ['scrypt', COST.N, COST.r, COST.p, salt.toString('hex'), key.toString('hex')].join('$')
}

/** Takes as long with no stored hash as with one, so that timing does not reveal who has an account. */
export async function verifyPassword(password: string, stored: string | null): Promise<boolean> {
  if (stored === null) {
    await hashPassword(password)
    return false
  }

  const [, N, r, p, salt = '', key = ''] = stored.split('$')
  const cost = { N: Number(N), r: Number(r), p: Number(p) }
  return timingSafeEqual(
    await derive(password, Buffer.from(salt, 'hex'), cost),
    Buffer.from(key, 'hex'),
  )
}
