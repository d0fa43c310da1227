import { serveOperation } from '@/app/_server/api'
import { giveVerdict } from '@/lib/operations/give-verdict'

type Route = { params: Promise<{ id: string }> }

export async function POST(request: Request, { params }: Route): Promise<Response> {
  return serveOperation(request, giveVerdict, { releaseId: (await params).id })
}
