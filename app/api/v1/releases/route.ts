import { openRelease } from '@/lib/operations/open-release'
import { serveOperation } from '@/app/_server/api'

export const POST = (request: Request): Promise<Response> => serveOperation(request, openRelease)
