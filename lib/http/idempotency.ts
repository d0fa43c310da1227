import { TrialgateError } from '@/lib/common/errors'
import { hashContent } from '@/lib/common/hash'
import type { Context } from '@/lib/operations/operation'

const REMEMBERED_MS = 24 * 3_600_000
const LONGEST_KEY = 255

/**
 * Does `work` once for a key, and gives its answer again to the same request. The key is claimed
 * before the work, so a crash in between can leave a key without an answer, but never two runs.
 */
export async function onceForKey(
  { database, actor }: Context,
  key: string,
  request: unknown,
  work: () => Promise<unknown>,
): Promise<unknown> {
  if (key === '' || key.length > LONGEST_KEY) {
    throw new TrialgateError(
      'invalid_input',
      `An idempotency key has 1 to ${LONGEST_KEY} characters.`,
    )
  }

  const where = { id: hashContent([actor.id, key]) }
  const subject = `request:${where.id}`
  const requestHash = hashContent(request)

  const earlier = await database.write(subject, async ({ idempotentRequest }) => {
    await idempotentRequest.deleteMany({
      where: { createdAt: { lt: new Date(Date.now() - REMEMBERED_MS) } },
    })
    const found = await idempotentRequest.findUnique({ where })
    if (!found) await idempotentRequest.createMany({ data: { ...where, requestHash } })
    return found
  })

  if (earlier && earlier.requestHash !== requestHash) {
    throw new TrialgateError(
      'conflict',
      'This idempotency key was used for another request. Use a new one.',
    )
  }
  if (earlier) {
    if (earlier.answer !== null) return JSON.parse(earlier.answer)
    throw new TrialgateError(
      'conflict',
      'The first request with this idempotency key has not been answered yet.',
    )
  }

  let answer: unknown
  try {
    answer = await work()
  } catch (error) {
    await database.write(subject, ({ idempotentRequest }) =>
      idempotentRequest.deleteMany({ where }),
    )
    throw error
  }

  const data = { answer: JSON.stringify(answer) }
  await database.write(subject, ({ idempotentRequest }) =>
    idempotentRequest.updateMany({ where, data }),
  )
  return answer
}
