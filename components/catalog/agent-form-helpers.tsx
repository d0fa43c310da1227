import { Plus, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Checkbox, Input, TextArea } from '@/components/ui/field'
import { BUILT_IN_ROLES, helpersOf, holdsTools, isBuiltInRole } from '@/lib/suites/team'
import type { Helper } from '@/lib/suites/team-schema'

type RowProps = { helper: Helper; change: (part: Partial<Helper>) => void; remove: () => void }

function HelperRow({ helper, change, remove }: RowProps): ReactNode {
  const { role, model, instructions = '' } = helper

  return (
    <fieldset aria-label={role || 'New helper'} className="flex min-w-0 flex-col gap-3 p-3">
      <div className="grid grid-cols-[1fr_1fr_auto] items-end gap-3">
        <Input
          label="Role"
          required
          value={role}
          onChange={({ target }) => change({ role: target.value })}
        />
        <Input
          label="Own model"
          placeholder={typeof model === 'object' ? `${model.id}, as before` : "The manager's"}
          value={typeof model === 'string' ? model : ''}
          onChange={({ target }) => change({ model: target.value.trim() || undefined })}
        />
        <Button variant="quiet" icon={X} label={`Remove ${role}`} onClick={remove} />
      </div>
      <TextArea
        label="Its instructions"
        rows={2}
        required={!isBuiltInRole(role)}
        placeholder={isBuiltInRole(role) ? `The built-in ones for the ${role}` : undefined}
        value={instructions}
        onChange={({ target }) => change({ instructions: target.value || undefined })}
      />
      <Checkbox
        label="Holds the world's tools"
        checked={holdsTools(helper)}
        onChange={({ target }) => change({ tools: target.checked })}
      />
    </fieldset>
  )
}

/** Edits a team's helpers, and hands them to its form as JSON in the field `helpers`. */
export function HelperFields({ initial }: { initial: string }): ReactNode {
  const [rows, setRows] = useState(() =>
    helpersOf({ helpers: JSON.parse(initial) }).map((helper, key) => ({ helper, key })),
  )
  const unused = BUILT_IN_ROLES.find((role) => rows.every(({ helper }) => helper.role !== role))
  const helpers = rows.map(({ helper }) =>
    [helper.instructions, helper.model, helper.tools].every((part) => part === undefined)
      ? helper.role
      : helper,
  )

  return (
    <section aria-label="Helpers" className="flex flex-col gap-1">
      <h2 className="font-medium">Helpers</h2>
      <input type="hidden" name="helpers" value={JSON.stringify(helpers)} />
      <div className="divide-y rounded-lg border">
        {rows.map(({ helper, key }, index) => (
          <HelperRow
            key={key}
            helper={helper}
            change={(part) => setRows(rows.with(index, { key, helper: { ...helper, ...part } }))}
            remove={() => setRows(rows.toSpliced(index, 1))}
          />
        ))}
        <div className="p-1.5">
          <Button
            variant="quiet"
            icon={Plus}
            onClick={() =>
              setRows([
                ...rows,
                { helper: { role: unused ?? '' }, key: (rows.at(-1)?.key ?? 0) + 1 },
              ])
            }
          >
            Add a helper
          </Button>
        </div>
      </div>
      <p className="text-xs text-muted">
        Write an own model as PROVIDER/MODEL-ID. If no helper holds the tools, the manager does.
      </p>
    </section>
  )
}
