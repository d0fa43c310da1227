import { failureResponse } from '@/lib/http/failure'
import { requestContext } from '@/app/_server/session'
import { attestRelease } from '@/lib/operations/attest-release'

type Route = { params: Promise<{ id: string }> }

export async function GET(_: Request, { params }: Route): Promise<Response> {
  try {
    const { id: releaseId } = await params

    return Response.json(await attestRelease(await requestContext(), { releaseId }), {
      headers: {
        'Content-Disposition': `attachment; filename="${releaseId}.json"`,
        'Cache-Control': 'no-store',
      },
    })
  } catch (error) {
    return failureResponse(error)
  }
}
