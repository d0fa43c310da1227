import type { ReactNode } from 'react'
import { Button } from './button'
import { Problem } from './problem'

type Props = { of: { error: Error | null; isPending: boolean }; children: ReactNode }

/** The end of a form: why the server refused it, if it did, and its button. */
export function Submit({ of: { error, isPending }, children }: Props): ReactNode {
  return (
    <>
      <Problem error={error} />
      <Button type="submit" variant="primary" disabled={isPending}>
        {children}
      </Button>
    </>
  )
}
