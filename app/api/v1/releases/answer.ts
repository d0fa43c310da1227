import { failureResponse } from '@/app/_server/failure'
import { tokenContext } from '@/app/_server/session'
import { TrialgateError } from '@/lib/common/errors'
import type { Operation } from '@/lib/operations/operation'

const MOST_BODY_BYTES = 100_000

async function readObject(request: Request): Promise<object> {
  const chunks: Uint8Array[] = []
  let size = 0

  for await (const chunk of request.body ?? []) {
    size += chunk.length
    if (size > MOST_BODY_BYTES) throw new TrialgateError('over_limit', 'The body is over 100 kB.')
    chunks.push(chunk)
  }

  const body: unknown = await new Response(Buffer.concat(chunks)).json().catch(() => null)
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return body
  throw new TrialgateError('invalid_input', 'Send a JSON object as the body.')
}

/** Calls an operation as the token's owner. What the path names outranks the body. */
export async function answer(
  request: Request,
  operation: Operation<never, unknown>,
  fromPath: object = {},
): Promise<Response> {
  try {
    const context = await tokenContext(request)
    const body = request.method === 'POST' ? await readObject(request) : {}
    const output = await operation(context, { ...body, ...fromPath } as never)

    return Response.json(output, { headers: { 'Cache-Control': 'no-store' } })
  } catch (error) {
    return failureResponse(error)
  }
}
