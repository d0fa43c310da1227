import { openRelease } from '@/lib/operations/open-release'
import { answer } from './answer'

export const POST = (request: Request): Promise<Response> => answer(request, openRelease)
