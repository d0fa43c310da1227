'use client'

import type { ReactNode } from 'react'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Problem } from '@/components/ui/problem'
import type { updateAccount } from '@/lib/operations/update-account'

type Props = {
  choosesEmail: boolean
  mustConfirmPassword: boolean
  shortestPassword: number
  save: ActionOf<typeof updateAccount>
}

export function AccountForm({
  choosesEmail,
  mustConfirmPassword,
  shortestPassword,
  save,
}: Props): ReactNode {
  const saving = useAction(save)

  if (saving.isSuccess) {
    return (
      <output className="block rounded-md border bg-surface px-3 py-2">
        Your password is saved, and your other sessions are signed out.
      </output>
    )
  }

  return (
    <Form
      onSubmit={(values) =>
        saving.mutate({
          email: values('email') || undefined,
          currentPassword: values('currentPassword'),
          password: values('password'),
        })
      }
    >
      {choosesEmail && (
        <Input
          label="Email"
          name="email"
          type="email"
          autoComplete="username"
          required
          hint="You will sign in with it."
        />
      )}
      {mustConfirmPassword && (
        <Input
          label="Current password"
          name="currentPassword"
          type="password"
          autoComplete="current-password"
          required
        />
      )}
      <Input
        label="New password"
        name="password"
        type="password"
        autoComplete="new-password"
        minLength={shortestPassword}
        required
        hint={`At least ${shortestPassword} characters.`}
      />
      <Problem error={saving.error} />
      <Button type="submit" variant="primary" disabled={saving.isPending}>
        Save password
      </Button>
    </Form>
  )
}
