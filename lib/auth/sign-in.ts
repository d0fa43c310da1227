import { TrialgateError } from '@/lib/common/errors'
import { sha256 } from '@/lib/common/hash'
import { appendAudit, type AuditEntry } from '@/lib/db/audit'
import type { Database, Transaction, UserRow } from '@/lib/db/database'
import { LONGEST_PASSWORD, verifyPassword } from './passwords'
import { claimsOf, emailField, type SessionClaims, USERS } from './users'

type Credentials = { email: string; password: string }
type Allowance = { attempts: number; minutes: number }

const PER_ADDRESS: Allowance = { attempts: 5, minutes: 15 }
/** Bounds guessing across many addresses, and the memory that hashing takes. */
const OVERALL: Allowance = { attempts: 60, minutes: 1 }

const ATTEMPTS = 'sign-in attempts'

async function spendAttempt(
  transaction: Transaction,
  key: string,
  allowance: Allowance,
): Promise<void> {
  const endsAt = new Date(Date.now() + allowance.minutes * 60_000)
  const window = await transaction.attemptWindow.upsert({
    where: { key },
    create: { key, attempts: 1, endsAt },
    update: { attempts: { increment: 1 } },
  })
  if (window.attempts <= allowance.attempts) return

  const minutes = Math.ceil((window.endsAt.getTime() - Date.now()) / 60_000)
  throw new TrialgateError(
    'over_limit',
    `Too many attempts. Try again in ${minutes} min, or ask an admin for a sign-in link.`,
  )
}

/** Null for a wrong address or password alike. Throws once there have been too many attempts. */
export async function checkPassword(
  database: Database,
  credentials: Credentials,
): Promise<UserRow | null> {
  const email = emailField.safeParse(credentials.email).data
  if (email === undefined || credentials.password.length > LONGEST_PASSWORD) return null

  // Counted before the check, so that guesses made at the same moment are all counted.
  const key = sha256(email)
  await database.write(ATTEMPTS, async (transaction) => {
    await transaction.attemptWindow.deleteMany({ where: { endsAt: { lt: new Date() } } })
    await spendAttempt(transaction, key, PER_ADDRESS)
    await spendAttempt(transaction, 'overall', OVERALL)
  })

  const user = await database.read.user.findUnique({ where: { email } })
  const correct = await verifyPassword(credentials.password, user?.passwordHash ?? null)
  if (!user?.active || !correct) return null

  await database.write(ATTEMPTS, (transaction) =>
    transaction.attemptWindow.deleteMany({ where: { key } }),
  )
  return user
}

/** The audit event of a sign-in. */
export function signInEntry(user: UserRow, method: 'password' | 'link' | 'oidc'): AuditEntry {
  return { actor: user.email, action: 'user.sign_in', subject: user.email, details: { method } }
}

export async function signInWithPassword(
  database: Database,
  credentials: Credentials,
): Promise<SessionClaims | null> {
  const user = await checkPassword(database, credentials)
  if (!user) return null

  await database.write(USERS, (transaction) =>
    appendAudit(transaction, signInEntry(user, 'password')),
  )
  return claimsOf(user)
}
