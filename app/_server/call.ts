import { refresh } from 'next/cache'
import { notFound } from 'next/navigation'
import type { ActionResult } from '@/components/data/use-action'
import { TrialgateError } from '@/lib/common/errors'
import type { Operation } from '@/lib/operations/operation'
import { describeFailure } from '@/lib/http/failure'
import { pageContext, requestContext } from './session'

/** Calls an operation for a page. An address that names nothing that its reader may see is a 404. */
export async function load<Input, Output>(
  operation: Operation<Input, Output>,
  input: Input,
): Promise<Output> {
  const context = await pageContext()

  try {
    return await operation(context, input)
  } catch (error) {
    const namesNothing =
      error instanceof TrialgateError &&
      ['not_found', 'invalid_input', 'forbidden'].includes(error.code)
    if (namesNothing) notFound()
    throw error
  }
}

/** Calls an operation for a server action. Next would hide a thrown message, so it is returned. */
export async function perform<Input, Output>(
  operation: Operation<Input, Output>,
  input: Input,
): Promise<ActionResult<Output>> {
  try {
    return { data: await operation(await requestContext(), input) }
  } catch (cause) {
    return { error: describeFailure(cause).error }
  }
}

/** `perform`, for a page that the server renders: the reply carries the page as it now is. */
export async function performAndRefresh<Input, Output>(
  operation: Operation<Input, Output>,
  input: Input,
): Promise<ActionResult<Output>> {
  const result = await perform(operation, input)
  if ('data' in result) refresh()
  return result
}
