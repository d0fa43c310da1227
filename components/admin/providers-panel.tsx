'use client'

import clsx from 'clsx'
import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Problem } from '@/components/ui/problem'
import { Cell, Row, Table } from '@/components/ui/table'
import { Tag } from '@/components/ui/tag'
import { type ProviderCommands, type ProviderEntry, ProviderForm, TestForm } from './provider-forms'

type Props = { providers: ProviderEntry[]; commands: ProviderCommands }

const COLUMNS = [
  { label: 'Name', className: 'md:w-48' },
  { label: 'Base URL', className: 'max-md:hidden' },
  { label: 'Key variable', className: 'w-72 max-lg:hidden' },
  { label: 'Status', className: 'md:w-44' },
  { label: 'Actions', className: 'w-36 text-right' },
]

function statusOf({ allowed, keyMissing }: ProviderEntry): string {
  if (!allowed) return 'Not on the allowlist'
  return keyMissing ? 'Key is not set' : 'Set up'
}

export function ProvidersPanel({ providers, commands }: Props): ReactNode {
  const allowing = useAction(commands.allow)

  return (
    <section className="flex flex-col gap-2">
      <div className="flex items-center justify-between gap-4">
        <p className="text-muted">
          Researchers pick these by name, as NAME/MODEL-ID, and never see a key.
        </p>
        <Dialog label="Add provider" title="Add a provider" icon={Plus} variant="primary">
          {(close) => <ProviderForm commands={commands} close={close} />}
        </Dialog>
      </div>
      <Problem error={allowing.error} />

      <Table label="Providers" columns={COLUMNS}>
        {providers.map((provider) => {
          const { name, settings, builtIn, allowed } = provider

          return (
            <Row key={name}>
              <Cell className="font-medium">
                {name}{' '}
                {builtIn && (
                  <span className="max-md:hidden">
                    <Tag>Built in</Tag>
                  </span>
                )}
              </Cell>
              <Cell className="text-muted max-md:hidden">{settings.baseUrl}</Cell>
              <Cell className="text-muted max-lg:hidden">{settings.apiKeyEnv ?? 'none'}</Cell>
              <td className={clsx('px-3', allowed ? 'text-muted' : 'text-warn')}>
                {statusOf(provider)}
              </td>
              <td className="pr-1 text-right whitespace-nowrap">
                {!allowed && (
                  <Button
                    variant="quiet"
                    onClick={() => allowing.mutate({ origin: settings.baseUrl })}
                  >
                    Allow
                  </Button>
                )}
                {!builtIn && (
                  <Dialog label="Edit" title={`Edit ${name}`} variant="quiet">
                    {(close) => (
                      <ProviderForm provider={provider} commands={commands} close={close} />
                    )}
                  </Dialog>
                )}
                <Dialog label="Test" title={`Test ${name}`} variant="quiet">
                  {() => <TestForm name={name} test={commands.test} />}
                </Dialog>
              </td>
            </Row>
          )
        })}
      </Table>
    </section>
  )
}
