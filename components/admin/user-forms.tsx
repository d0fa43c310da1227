'use client'

import { type ReactNode, useState } from 'react'
import { TokenForm } from '@/components/account/new-token'
import { ShownOnce } from '@/components/account/shown-once'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Choices } from '@/components/ui/choices'
import { Checkbox, Input, TextArea } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Problem } from '@/components/ui/problem'
import { Submit } from '@/components/ui/submit'
import { LINK_HOURS } from '@/lib/auth/lifetimes'
import { grantedTo, type Role, ROLES } from '@/lib/auth/permissions'
import type { addUser } from '@/lib/operations/add-user'
import type { createSignInLink } from '@/lib/operations/create-sign-in-link'
import type { createToken } from '@/lib/operations/create-token'
import type { updateUser } from '@/lib/operations/update-user'
import type { UserEntry } from '@/lib/operations/user-entry'

export type UserCommands = {
  add: ActionOf<typeof addUser>
  update: ActionOf<typeof updateUser>
  link: ActionOf<typeof createSignInLink>
  issue: ActionOf<typeof createToken>
}

/** `dashboardUrl` is the address that other people use, which the admin's own may not be. */
export type UserTools = { commands: UserCommands; dashboardUrl: string }

type Duties = { roles: Role[]; domains: string[] }

function DutyFields({ roles, domains, isModel }: Duties & { isModel: boolean }): ReactNode {
  return (
    <>
      {isModel ? (
        <input type="hidden" name="roles" value="reviewer" />
      ) : (
        <Choices
          label="Roles"
          name="roles"
          options={ROLES}
          chosen={roles}
          hint="Researchers run. Reviewers approve. Admins run and manage, but do not approve."
        />
      )}
      <TextArea
        label="Domains"
        name="domains"
        rows={2}
        defaultValue={domains.join('\n')}
        hint="What they review as a reviewer. One on each line."
      />
    </>
  )
}

function dutiesIn(domains: string, data: FormData): Duties {
  return {
    roles: data.getAll('roles') as Role[],
    domains: domains.split('\n').filter((line) => line.trim() !== ''),
  }
}

function SignInLink({ url }: { url: string }): ReactNode {
  return (
    <ShownOnce
      label="Sign-in link"
      secret={url}
      hint={`It works once, within ${LINK_HOURS} hours.`}
    />
  )
}

export function InviteForm({ commands, dashboardUrl }: UserTools): ReactNode {
  const [isModel, setIsModel] = useState(false)
  const linking = useAction(commands.link)
  const adding = useAction(commands.add, ({ email, model }) => {
    if (model === null) linking.mutate({ email })
  })

  if (linking.data) return <SignInLink url={dashboardUrl + linking.data.path} />
  if (adding.data?.model) {
    const { email, roles } = adding.data
    return <TokenForm email={email} scopes={grantedTo(roles)} issue={commands.issue} />
  }

  return (
    <Form
      onSubmit={(values, data) =>
        adding.mutate({
          email: values('email'),
          model: values('model') || undefined,
          ...dutiesIn(values('domains'), data),
        })
      }
    >
      <Input label="Email" name="email" inputMode="email" autoComplete="off" required />
      <Checkbox
        label="A service account for a reviewing model"
        checked={isModel}
        onChange={(event) => setIsModel(event.target.checked)}
      />
      {isModel && (
        <Input
          label="Model name"
          name="model"
          required
          hint="Recorded with each of its verdicts."
        />
      )}
      <DutyFields roles={[]} domains={[]} isModel={isModel} />
      <Submit of={adding.isSuccess ? linking : adding}>
        {isModel ? 'Add, and go on to its token' : 'Add, and make their link'}
      </Submit>
    </Form>
  )
}

export function ManageForm({
  user,
  commands,
  dashboardUrl,
  close,
}: UserTools & { user: UserEntry; close: () => void }): ReactNode {
  const { email, roles, domains, model, active } = user
  const [wantsToken, setWantsToken] = useState(false)
  const updating = useAction(commands.update, close)
  const linking = useAction(commands.link)

  if (linking.data) return <SignInLink url={dashboardUrl + linking.data.path} />
  if (wantsToken)
    return <TokenForm email={email} scopes={grantedTo(roles)} issue={commands.issue} />

  return (
    <Form
      onSubmit={(values, data) => updating.mutate({ email, ...dutiesIn(values('domains'), data) })}
    >
      <DutyFields roles={roles} domains={domains} isModel={model !== null} />
      <Submit of={updating}>Save</Submit>

      <div className="flex flex-wrap gap-2 border-t pt-4">
        {active && model === null && (
          <Button onClick={() => linking.mutate({ email })}>New sign-in link</Button>
        )}
        {active && model !== null && <Button onClick={() => setWantsToken(true)}>New token</Button>}
        <Button
          disabled={updating.isPending}
          onClick={() => updating.mutate({ email, active: !active })}
        >
          {active ? 'Deactivate' : 'Reactivate'}
        </Button>
        <p className="text-xs text-muted">
          Deactivating ends their sessions and tokens. That, or losing the role reviewer or a
          domain, voids the approvals that rested on it, on releases that are not yet ready.
        </p>
      </div>
      <Problem error={linking.error} />
    </Form>
  )
}
