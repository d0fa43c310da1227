import { withToken } from '@/app/_server/api'
import { openApiDocument } from '@/lib/http/openapi'

export const GET = (request: Request): Promise<Response> =>
  withToken(request, () => Response.json(openApiDocument()))
