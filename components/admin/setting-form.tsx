'use client'

import type { ReactNode } from 'react'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Problem } from '@/components/ui/problem'
import type { setSetting } from '@/lib/operations/set-setting'
import { GoodNews } from './good-news'

type Props = {
  setting: { key: string; label: string; value: string | null; description: string }
  save: ActionOf<typeof setSetting>
}

export function SettingForm({
  setting: { key, label, value, description },
  save,
}: Props): ReactNode {
  const saving = useAction(save)

  return (
    <Form onSubmit={(values) => saving.mutate({ key, value: values('value').trim() || null })}>
      <div className="grid grid-cols-[1fr_auto] items-start gap-2 *:last:mt-6">
        <Input
          label={label}
          name="value"
          defaultValue={value ?? ''}
          placeholder="Not set"
          hint={description}
          onChange={saving.reset}
        />
        <Button type="submit" disabled={saving.isPending}>
          Save
        </Button>
      </div>
      <Problem error={saving.error} />
      {saving.data && (
        <GoodNews>{saving.data.value === null ? 'It is no longer set.' : 'Saved.'}</GoodNews>
      )}
    </Form>
  )
}
