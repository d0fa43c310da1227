import { getDatabase } from '@/app/_server/database'
import { destinationOf, seeOther } from '@/app/_server/redirects'
import { startSession } from '@/app/_server/session'
import { redeemLink } from '@/lib/auth/sign-in-links'

export async function GET(
  _: Request,
  { params }: { params: Promise<{ token: string }> },
): Promise<Response> {
  const claims = await redeemLink(await getDatabase(), (await params).token)
  if (claims) await startSession(claims)

  return seeOther(claims ? destinationOf() : '/sign-in?link=spent')
}

/** Next would answer HEAD by calling GET, and a link checker would then use the link up. */
export function HEAD(): Response {
  return new Response(null, { status: 204 })
}
