'use client'

import type { ReactNode } from 'react'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Input, Select } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Problem } from '@/components/ui/problem'
import { Submit } from '@/components/ui/submit'
import { formatDuration } from '@/lib/common/format'
import type { allowOrigin } from '@/lib/operations/allow-origin'
import type { listProviders } from '@/lib/operations/list-providers'
import type { OutputOf } from '@/lib/operations/operation'
import type { removeProvider } from '@/lib/operations/remove-provider'
import type { saveProvider } from '@/lib/operations/save-provider'
import type { testProvider } from '@/lib/operations/test-provider'
import { MODEL_APIS, type ModelApi } from '@/lib/suites/providers'
import { GoodNews } from './good-news'

export type ProviderEntry = OutputOf<typeof listProviders>['providers'][number]

export type ProviderCommands = {
  save: ActionOf<typeof saveProvider>
  remove: ActionOf<typeof removeProvider>
  test: ActionOf<typeof testProvider>
  allow: ActionOf<typeof allowOrigin>
}

type Props = { provider?: ProviderEntry; commands: ProviderCommands; close: () => void }

export function ProviderForm({ provider, commands, close }: Props): ReactNode {
  const saving = useAction(commands.save, close)
  const removing = useAction(commands.remove)
  const settings = provider?.settings

  return (
    <Form
      onSubmit={(values) =>
        saving.mutate({
          name: provider?.name ?? values('name'),
          api: values('api') as ModelApi,
          baseUrl: values('baseUrl').trim(),
          apiKeyEnv: values('apiKeyEnv').trim() || undefined,
          replace: provider !== undefined,
        })
      }
    >
      {!provider && <Input label="Name" name="name" required placeholder="lab-gateway" />}
      <Select label="API" name="api" defaultValue={settings?.api}>
        {MODEL_APIS.map((api) => (
          <option key={api}>{api}</option>
        ))}
      </Select>
      <Input
        label="Base URL"
        name="baseUrl"
        required
        placeholder="http://127.0.0.1:11434/v1"
        defaultValue={settings?.baseUrl}
      />
      <Input
        label="Key variable"
        name="apiKeyEnv"
        autoComplete="off"
        defaultValue={settings?.apiKeyEnv}
        hint="The name of a variable on the server, never the key. Leave it empty to send none."
      />
      <Submit of={saving}>Save provider</Submit>

      {provider && (
        <>
          <Problem error={removing.error} />
          <Button onClick={() => removing.mutate({ name: provider.name })}>Remove</Button>
          <p className="text-xs text-muted">
            Agents that are already registered keep the settings that they were given.
          </p>
        </>
      )}
    </Form>
  )
}

export function TestForm({
  name,
  test,
}: {
  name: string
  test: ProviderCommands['test']
}): ReactNode {
  const testing = useAction(test)

  return (
    <Form onSubmit={(values) => testing.mutate({ name, modelId: values('modelId') })}>
      <Input
        label="Model id"
        name="modelId"
        required
        hint="It gets one short request, which the provider may charge for."
      />
      {testing.data && (
        <GoodNews>It answered in {formatDuration(testing.data.elapsedMs)}.</GoodNews>
      )}
      <Submit of={testing}>Send a request</Submit>
    </Form>
  )
}
