'use client'

import { useRouter } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Checkbox, Input, Select, TextArea } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { PageHeader } from '@/components/ui/page-header'
import { Problem } from '@/components/ui/problem'
import type { registerAgent } from '@/lib/operations/register-agent'
import { DEFAULT_AGENT_LIMITS, DEFAULT_MAX_OUTPUT_TOKENS } from '@/lib/suites/defaults'
import { MODEL_APIS, type Providers } from '@/lib/suites/providers'
import { DEFAULT_TEAM_LIMITS, SCRIPTED_MODEL } from '@/lib/suites/team'
import { type AgentFields, CUSTOM_PROVIDER, definitionFrom } from './agent-fields'
import { HelperFields } from './agent-form-helpers'

type Props = {
  title: string
  initial: AgentFields
  providers: Providers
  save: ActionOf<typeof registerAgent>
}
type Bind = (name: keyof AgentFields) => { name: string; defaultValue: string }

const NUMBER = { type: 'number', min: 0, step: 'any' } as const

function MoreSettings({ field, initial }: { field: Bind; initial: AgentFields }): ReactNode {
  const { steps, tokens, seconds } = initial.helpers ? DEFAULT_TEAM_LIMITS : DEFAULT_AGENT_LIMITS

  return (
    <details className="rounded-lg border">
      <summary className="cursor-pointer px-3 py-2 font-medium">Limits, prices and domains</summary>
      <div className="grid grid-cols-2 gap-4 border-t p-3 sm:grid-cols-4">
        <Input
          label="Steps"
          {...NUMBER}
          placeholder={String(steps)}
          hint="Model calls in a trial."
          {...field('steps')}
        />
        <Input
          label="Tokens"
          {...NUMBER}
          placeholder={String(tokens)}
          hint="In a trial."
          {...field('tokens')}
        />
        <Input
          label="Seconds"
          {...NUMBER}
          placeholder={String(seconds)}
          hint="In a trial."
          {...field('seconds')}
        />
        <Input
          label="Output tokens"
          {...NUMBER}
          placeholder={String(DEFAULT_MAX_OUTPUT_TOKENS)}
          hint="In one reply."
          {...field('maxOutputTokens')}
        />

        <Input label="Input price" {...NUMBER} {...field('input')} />
        <Input label="Output price" {...NUMBER} {...field('output')} />
        <Input label="Cached input price" {...NUMBER} {...field('cachedInput')} />
        <Input label="Cache write price" {...NUMBER} {...field('cacheWrite')} />
        <p className="col-span-full -mt-3 text-xs text-muted">
          USD per million tokens. Leave them empty to use the bundled price list.
        </p>

        <Input label="Temperature" {...NUMBER} {...field('temperature')} />
        <TextArea label="Domains" rows={2} hint="One on each line." {...field('domains')} />
        <div className="col-span-2 self-center">
          <Checkbox label="Stream replies" name="stream" defaultChecked={initial.stream !== ''} />
          <Checkbox
            label="Serves real users"
            name="production"
            defaultChecked={initial.production !== ''}
          />
        </div>
      </div>
    </details>
  )
}

export function AgentForm({ title, initial, providers, save }: Props): ReactNode {
  const router = useRouter()
  const [provider, setProvider] = useState(initial.provider)
  const saving = useAction(save, ({ id }) => router.push(`/agents/${id}`))
  const field: Bind = (name) => ({ name, defaultValue: initial[name] })
  const isTeam = initial.helpers !== ''
  const keyVariable = providers.get(provider)?.apiKeyEnv

  return (
    <div className="mx-auto max-w-2xl">
      <PageHeader
        title={title}
        detail={`${isTeam ? 'A manager that delegates to helpers' : 'A model with instructions'}. Each suite gives it its tools.`}
      />

      <Form onSubmit={(values) => saving.mutate({ definition: definitionFrom(values, providers) })}>
        <div className="grid gap-4 sm:grid-cols-2">
          <Input label="Name" required placeholder="support-bot" {...field('name')} />
          <Input
            label="Version"
            hint="It never changes. Leave it empty for a draft."
            {...field('version')}
          />
        </div>
        <Input label="Description" {...field('description')} />
        <TextArea
          label={isTeam ? "The manager's instructions" : 'Instructions'}
          rows={isTeam ? 3 : 6}
          {...field('instructions')}
        />

        <div className="grid gap-4 sm:grid-cols-2">
          <Select
            label="Provider"
            name="provider"
            value={provider}
            onChange={(event) => setProvider(event.target.value)}
            hint={keyVariable && `The server reads its key from ${keyVariable}.`}
          >
            {[...providers.keys()].map((name) => (
              <option key={name}>{name}</option>
            ))}
            <option value={CUSTOM_PROVIDER}>Another server</option>
            {isTeam && <option value={SCRIPTED_MODEL}>Scripted, offline</option>}
          </Select>
          {provider !== SCRIPTED_MODEL && <Input label="Model id" required {...field('id')} />}
        </div>

        {provider === CUSTOM_PROVIDER && (
          <div className="grid gap-4 sm:grid-cols-3">
            <Select label="API" {...field('api')}>
              {MODEL_APIS.map((api) => (
                <option key={api}>{api}</option>
              ))}
            </Select>
            <Input
              label="Base URL"
              placeholder="http://127.0.0.1:11434/v1"
              hint="It must be on the allowlist."
              {...field('baseUrl')}
            />
            <Input
              label="Key variable"
              autoComplete="off"
              hint="Its name, never the key."
              {...field('apiKeyEnv')}
            />
          </div>
        )}

        {isTeam && <HelperFields initial={initial.helpers} />}
        <MoreSettings field={field} initial={initial} />
        <Problem error={saving.error} />
        <Button type="submit" variant="primary" disabled={saving.isPending}>
          {isTeam ? 'Save team' : 'Save agent'}
        </Button>
      </Form>
    </div>
  )
}
