import type { ReactNode } from 'react'
import { useOperation } from '@/components/data/use-operation'
import { Checkbox, Select } from '@/components/ui/field'
import { runChoices } from '@/components/compare/run-choices'

/** Offers the suite's finished runs to compare with. Its values are read from the form. */
export function LaunchComparison({ suiteId }: { suiteId: string }): ReactNode {
  const { data } = useOperation('listRuns', { suiteId })
  const runs = data?.runs.filter((run) => run.evidenceHash !== null) ?? []
  if (runs.length === 0) return null

  return (
    <div className="group flex flex-col">
      <Select label="Compare with" name="against">
        <option value="">No other run</option>
        {runChoices(runs)}
      </Select>
      <div className="group-has-[option[value='']:checked]:hidden">
        <Checkbox
          label="Stop as soon as this agent is shown worse, or is blocked"
          name="stopEarly"
        />
      </div>
    </div>
  )
}
