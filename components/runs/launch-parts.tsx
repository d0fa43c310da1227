import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Problem } from '@/components/ui/problem'

/** What the forms for a run and for a sweep share. */

export function referenceOptions(references: readonly string[], prompt: string): ReactNode {
  return ['', ...references].map((reference) => (
    <option key={reference} value={reference}>
      {reference || prompt}
    </option>
  ))
}

type Props = {
  plan: { refusal: string | null } | undefined
  preview: { error: Error | null; isPlaceholderData: boolean }
  launching: { error: Error | null; isPending: boolean; isSuccess: boolean }
}

/** Enabled only once the plan on screen is that of the fields as they stand. */
export function LaunchButton({ plan, preview, launching }: Props): ReactNode {
  const ready = plan?.refusal === null && !preview.isPlaceholderData && !preview.error

  return (
    <>
      <Problem error={preview.error ?? plan?.refusal ?? launching.error} />
      <Button
        type="submit"
        variant="primary"
        disabled={!ready || launching.isPending || launching.isSuccess}
      >
        Launch
      </Button>
    </>
  )
}
