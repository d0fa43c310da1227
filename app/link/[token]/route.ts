import { getDatabase } from '@/app/_server/database'
import { startSession } from '@/app/_server/session'
import { redeemLink } from '@/lib/auth/sign-in-links'

export async function GET(
  _: Request,
  { params }: { params: Promise<{ token: string }> },
): Promise<Response> {
  const claims = await redeemLink(await getDatabase(), (await params).token)
  if (claims) await startSession(claims)

  const headers = {
    Location: claims ? '/runs' : '/sign-in?link=spent',
    'Cache-Control': 'no-store',
  }
  return new Response(null, { status: 303, headers })
}

/** Next would answer HEAD by calling GET, and a link checker would then use the link up. */
export function HEAD(): Response {
  return new Response(null, { status: 204 })
}
