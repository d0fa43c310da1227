import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { resume, stop, update } from '@/app/(dashboard)/sweeps/actions'
import { load } from '@/app/_server/call'
import { pageContext } from '@/app/_server/session'
import { SweepScreen } from '@/components/sweeps/sweep-screen'
import { can } from '@/lib/auth/permissions'
import { LIMITS } from '@/lib/common/limits'
import { getSweep } from '@/lib/operations/get-sweep'

export const metadata: Metadata = { title: 'Sweep' }

export default async function SweepPage(props: {
  params: Promise<{ id: string }>
}): Promise<ReactNode> {
  const { actor } = await pageContext()
  const { id: sweepId } = await props.params
  const stored = await load(getSweep, { sweepId })
  const small = stored.trials.expected <= LIMITS.trialsCheckedOnView

  return (
    <SweepScreen
      initial={small ? await load(getSweep, { sweepId, verify: true }) : stored}
      commands={can(actor, 'run') ? { stop, resume, update } : null}
    />
  )
}
