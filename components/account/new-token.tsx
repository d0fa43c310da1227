'use client'

import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { Choices } from '@/components/ui/choices'
import { Dialog } from '@/components/ui/dialog'
import { Input } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Submit } from '@/components/ui/submit'
import { TOKEN_DAYS } from '@/lib/auth/lifetimes'
import type { Permission } from '@/lib/auth/permissions'
import type { createToken } from '@/lib/operations/create-token'
import { ShownOnce } from './shown-once'

type Props = { email: string; scopes: readonly Permission[]; issue: ActionOf<typeof createToken> }

export function TokenForm({ email, scopes, issue }: Props): ReactNode {
  const issuing = useAction(issue)
  if (issuing.data) {
    return (
      <ShownOnce
        label="Token"
        secret={issuing.data.token}
        hint='Send it as "Authorization: Bearer TOKEN".'
      />
    )
  }

  return (
    <Form
      onSubmit={(values, data) =>
        issuing.mutate({
          email,
          name: values('name'),
          days: Number(values('days')),
          scopes: data.getAll('scopes') as Permission[],
        })
      }
    >
      <Input label="Name" name="name" required placeholder="deploy pipeline" />
      <Choices label="Scopes" name="scopes" options={scopes} chosen={['read']} />
      <Input
        label="Days until it expires"
        name="days"
        type="number"
        min={1}
        max={TOKEN_DAYS.most}
        defaultValue={TOKEN_DAYS.usual}
        required
      />
      <Submit of={issuing}>Create token</Submit>
    </Form>
  )
}

export function NewToken(props: Props): ReactNode {
  return (
    <Dialog label="New token" title="New token" icon={Plus}>
      {() => <TokenForm {...props} />}
    </Dialog>
  )
}
