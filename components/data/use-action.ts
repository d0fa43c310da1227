import { useMutation, type UseMutationResult, useQueryClient } from '@tanstack/react-query'
import type { InputOf, OutputOf } from '@/lib/operations/operation'

export type ActionResult<Output> = { data: Output } | { error: string }
export type Action<Input, Output> = (input: Input) => Promise<ActionResult<Output>>

/** The server action that fronts an operation. */
export type ActionOf<Called> = Action<InputOf<Called>, OutputOf<Called>>

/** Calls a server action, and then refreshes whatever is on screen. */
export function useAction<Input, Output>(
  action: Action<Input, Output>,
  onDone?: (output: Output) => void,
): UseMutationResult<Output, Error, Input> {
  const queryClient = useQueryClient()

  return useMutation({
    async mutationFn(input) {
      const result = await action(input)
      if ('error' in result) throw new Error(result.error)
      return result.data
    },
    async onSuccess(output) {
      onDone?.(output)
      await queryClient.invalidateQueries()
    },
  })
}
