import type { ReactNode } from 'react'
import { Input } from '@/components/ui/field'
import type { Values } from '@/components/ui/form'

export function goAheadFrom(values: Values): { reason: string; hours: number } | undefined {
  const reason = values('reason').trim()
  return reason === '' ? undefined : { reason, hours: Number(values('hours')) }
}

/** Asks why an agent may be attacked. When `renewing`, an earlier go-ahead may still hold. */
export function GoAheadFields({ renewing = false }: { renewing?: boolean }): ReactNode {
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_4.5rem] gap-3">
      <Input
        label="Reason to attack"
        name="reason"
        required={!renewing}
        maxLength={1000}
        hint={
          renewing
            ? 'Only if the last authorization has lapsed.'
            : 'Recorded with your name, for this agent version.'
        }
      />
      <Input label="Hours" name="hours" type="number" min={1} max={72} defaultValue={24} required />
    </div>
  )
}
