import { withToken } from '@/app/_server/api'
import { TrialgateError } from '@/lib/common/errors'
import { clip } from '@/lib/common/format'
import { didYouMean } from '@/lib/common/nearest'
import { answer } from '@/lib/http/answer'
import { ENDPOINTS } from '@/lib/http/endpoints'

async function serve(
  request: Request,
  { params }: { params: Promise<{ operation: string }> },
): Promise<Response> {
  const { operation: slug } = await params

  return withToken(request, (context) => {
    const endpoint = ENDPOINTS.find((known) => known.slug === slug)
    if (!endpoint) {
      const hint = didYouMean(
        slug,
        ENDPOINTS.map((known) => known.slug),
      )
      throw new TrialgateError('not_found', `There is no operation "${clip(slug, 60)}".${hint}`)
    }
    if (request.method !== 'POST')
      throw new TrialgateError('invalid_input', 'Call an operation with POST.')

    return answer(context, endpoint, request)
  })
}

export { serve as GET, serve as POST }
