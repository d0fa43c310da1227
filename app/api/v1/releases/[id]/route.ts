import { serveOperation } from '@/app/_server/api'
import { getRelease } from '@/lib/operations/get-release'

type Route = { params: Promise<{ id: string }> }

export async function GET(request: Request, { params }: Route): Promise<Response> {
  return serveOperation(request, getRelease, { releaseId: (await params).id })
}
