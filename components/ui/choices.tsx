import type { ReactNode } from 'react'
import { Checkbox } from './field'

type Props = {
  label: string
  name: string
  options: readonly string[]
  chosen: readonly string[]
  hint?: string
}

/** Checkboxes under one name, which `FormData.getAll` reads. */
export function Choices({ label, name, options, chosen, hint }: Props): ReactNode {
  return (
    <fieldset>
      <legend className="font-medium">{label}</legend>
      <div className="flex flex-wrap gap-x-4">
        {options.map((option) => (
          <Checkbox
            key={option}
            label={option}
            name={name}
            value={option}
            defaultChecked={chosen.includes(option)}
          />
        ))}
      </div>
      {hint && <p className="text-xs text-muted">{hint}</p>}
    </fieldset>
  )
}
