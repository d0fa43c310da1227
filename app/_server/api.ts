import { admitRequest } from '@/lib/http/admission'
import { answer } from '@/lib/http/answer'
import { endpointOf } from '@/lib/http/endpoints'
import { failureResponse } from '@/lib/http/failure'
import type { Operation } from '@/lib/operations/operation'
import { tokenContext, type UserContext } from './session'

/** Serves a request that carries a token, within its owner's allowance. Every failure has one shape. */
export async function withToken(
  request: Request,
  serve: (context: UserContext) => Response | Promise<Response>,
): Promise<Response> {
  try {
    const context = await tokenContext(request)
    admitRequest(context.actor)
    return await serve(context)
  } catch (error) {
    return failureResponse(error)
  }
}

export function serveOperation(
  request: Request,
  operation: Operation<never, unknown>,
  fromPath?: object,
): Promise<Response> {
  return withToken(request, (context) => answer(context, endpointOf(operation), request, fromPath))
}
