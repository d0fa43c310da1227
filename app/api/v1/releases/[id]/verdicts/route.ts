import { answer } from '@/app/api/v1/releases/answer'
import { giveVerdict } from '@/lib/operations/give-verdict'

type Route = { params: Promise<{ id: string }> }

export async function POST(request: Request, { params }: Route): Promise<Response> {
  return answer(request, giveVerdict, { releaseId: (await params).id })
}
