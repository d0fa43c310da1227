import type { NextRequest } from 'next/server'
import { DASHBOARD_URL } from '@/app/_server/auth-options'
import { getDatabase } from '@/app/_server/database'
import { failTrip, takeTrip } from '@/app/_server/oidc-trip'
import { seeOther } from '@/app/_server/redirects'
import { startSession } from '@/app/_server/session'
import { finishOidc } from '@/lib/auth/oidc'

export async function GET(request: NextRequest): Promise<Response> {
  const answer = request.nextUrl.searchParams

  try {
    const { pending, destination } = await takeTrip()
    await startSession(await finishOidc(await getDatabase(), DASHBOARD_URL, pending, answer))
    return seeOther(destination)
  } catch (error) {
    return failTrip(error)
  }
}
