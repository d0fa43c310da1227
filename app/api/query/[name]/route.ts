import type { NextRequest } from 'next/server'
import { failureResponse } from '@/lib/http/failure'
import { requestContext } from '@/app/_server/session'
import { TrialgateError } from '@/lib/common/errors'
import type { Operation } from '@/lib/operations/operation'
import { QUERIES } from '@/lib/operations/queries'
import { parseArguments } from '@/lib/trace/tool-arguments'

const queries = new Map<string, Operation<never, unknown>>(Object.entries(QUERIES))

/** The dashboard's own reads. Server actions would run them one at a time. */
export async function GET(
  request: NextRequest,
  { params }: { params: Promise<{ name: string }> },
): Promise<Response> {
  try {
    const context = await requestContext()
    const query = queries.get((await params).name)
    if (!query) throw new TrialgateError('not_found', 'There is no such query.')

    const input = parseArguments(request.nextUrl.searchParams.get('input') ?? '')
    return Response.json(await query(context, input as never), {
      headers: { 'Cache-Control': 'no-store' },
    })
  } catch (error) {
    return failureResponse(error)
  }
}
