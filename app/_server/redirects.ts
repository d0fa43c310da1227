/** Only a path on this site, so that a crafted link cannot send someone elsewhere. */
const OWN_PATH = /^\/(?![/\\])[\x21-\x7e]*$/

/** Where to go after signing in, given the `next` of a URL. */
export function destinationOf(next?: unknown): string {
  return typeof next === 'string' && OWN_PATH.test(next) ? next : '/'
}

export function seeOther(location: string): Response {
  const headers = { Location: location, 'Cache-Control': 'no-store' }
  return new Response(null, { status: 303, headers })
}
