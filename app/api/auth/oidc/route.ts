import type { NextRequest } from 'next/server'
import { DASHBOARD_URL } from '@/app/_server/auth-options'
import { getDatabase } from '@/app/_server/database'
import { failTrip, rememberTrip } from '@/app/_server/oidc-trip'
import { destinationOf, seeOther } from '@/app/_server/redirects'
import { beginOidc } from '@/lib/auth/oidc'

/** Reached by a link. A form could not be redirected to the provider under `form-action 'self'`. */
export async function GET(request: NextRequest): Promise<Response> {
  const destination = destinationOf(request.nextUrl.searchParams.get('next'))

  try {
    const { url, pending } = await beginOidc(await getDatabase(), DASHBOARD_URL)
    await rememberTrip({ pending, destination })
    return seeOther(url)
  } catch (error) {
    return failTrip(error)
  }
}
