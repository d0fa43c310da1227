import clsx from 'clsx'
import type { ReactNode } from 'react'
import { CONTROL } from './field'

type FilterSelectProps<Value extends string> = {
  label: string
  /** What the empty choice is called, such as "All agents". */
  all: string
  value: Value | null
  options: readonly (readonly [value: Value, label: string])[]
  onChange: (value: Value | null) => void
}

export function FilterSelect<Value extends string>(props: FilterSelectProps<Value>): ReactNode {
  const { label, all, value, options, onChange } = props

  return (
    <select
      aria-label={label}
      value={value ?? ''}
      onChange={(event) =>
        onChange(options.find(([key]) => key === event.target.value)?.[0] ?? null)
      }
      className={clsx(CONTROL, 'h-8 max-w-48')}
    >
      <option value="">{all}</option>
      {options.map(([key, text]) => (
        <option key={key} value={key}>
          {text}
        </option>
      ))}
    </select>
  )
}

export function SearchBox({
  label,
  value,
  onChange,
}: {
  label: string
  value: string
  onChange: (value: string) => void
}): ReactNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={200}
      value={value}
      onChange={(event) => onChange(event.target.value)}
      className={clsx(CONTROL, 'h-8 w-20 max-w-48 grow')}
    />
  )
}
