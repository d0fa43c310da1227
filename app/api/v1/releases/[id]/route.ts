import { answer } from '@/app/api/v1/releases/answer'
import { getRelease } from '@/lib/operations/get-release'

type Route = { params: Promise<{ id: string }> }

export async function GET(request: Request, { params }: Route): Promise<Response> {
  return answer(request, getRelease, { releaseId: (await params).id })
}
