'use client'

import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Dialog } from '@/components/ui/dialog'
import { Cell, Row, Table } from '@/components/ui/table'
import { visible } from '@/components/ui/visible'
import { listed } from '@/lib/gate/release-wording'
import {
  AgentRuleForm,
  DefaultsForm,
  DomainForm,
  type RuleCommands,
  type Rules,
  WebhookForm,
} from './rule-forms'

type Props = { rules: Rules; commands: RuleCommands }

const ACTIONS = { label: 'Actions', className: 'w-18 text-right' }

const emailsOf = (reviewers: Rules['reviewers']): string =>
  listed(reviewers.map(({ email }) => email))

function Heading({
  title,
  detail,
  children,
}: {
  title: string
  detail: string
  children: ReactNode
}): ReactNode {
  return (
    <div className="flex items-center justify-between gap-4">
      <div className="min-w-0 wrap-anywhere">
        <h2 className="font-semibold">{title}</h2>
        <p className="text-muted">{detail}</p>
      </div>
      {children}
    </div>
  )
}

function Domains({ rules: { domains, reviewers }, commands }: Props): ReactNode {
  const defaults = reviewers.filter(({ isDefault }) => isDefault)
  const columns = [
    { label: 'Domain', className: 'md:w-56' },
    { label: 'Reviews', className: 'w-19 text-right' },
    { label: 'Reviewers' },
    ACTIONS,
  ]

  return (
    <section className="flex flex-col gap-2">
      <Heading title="Domains" detail="Give a reviewer their domains under Users.">
        <Dialog label="Add domain" title="Add a domain" icon={Plus}>
          {(close) => <DomainForm commands={commands} close={close} />}
        </Dialog>
      </Heading>

      <Table label="Domains" columns={columns}>
        {domains.map((rule) => {
          const owners = reviewers.filter((reviewer) => reviewer.domains.includes(rule.domain))
          const available = owners.length > 0 ? owners : defaults
          const who = owners.length > 0 ? emailsOf(owners) : 'The default reviewers'
          const enough = available.length >= rule.reviews

          return (
            <Row key={rule.domain}>
              <Cell className="font-medium">{visible(rule.domain)}</Cell>
              <Cell className="text-right">{rule.reviews}</Cell>
              <Cell className={enough ? 'text-muted' : 'text-warn'}>
                {available.length === 0 ? 'Nobody' : `${enough ? '' : 'Too few: '}${who}`}
              </Cell>
              <td className="pr-1 text-right">
                <Dialog label="Edit" title={`Edit ${visible(rule.domain)}`} variant="quiet">
                  {(close) => <DomainForm rule={rule} commands={commands} close={close} />}
                </Dialog>
              </td>
            </Row>
          )
        })}
      </Table>
    </section>
  )
}

function AgentRules({ rules: { agents }, commands }: Props): ReactNode {
  const columns = [
    { label: 'Agent', className: 'md:w-56' },
    { label: 'Domains' },
    { label: 'Suites' },
    ACTIONS,
  ]

  return (
    <section className="flex flex-col gap-2">
      <Heading
        title="Mandatory for an agent"
        detail="So that a submitter cannot choose their reviewers by choosing a suite."
      >
        <Dialog label="Add rule" title="Add a rule for an agent name" icon={Plus}>
          {(close) => <AgentRuleForm commands={commands} close={close} />}
        </Dialog>
      </Heading>

      {agents.length > 0 && (
        <Table label="Agent rules" columns={columns}>
          {agents.map((rule) => (
            <Row key={rule.agentName}>
              <Cell className="font-medium">{rule.agentName}</Cell>
              <Cell className="text-muted">{visible(rule.domains.join(', '))}</Cell>
              <Cell className="text-muted">{rule.suites.join(', ')}</Cell>
              <td className="pr-1 text-right">
                <Dialog label="Edit" title={`Edit ${rule.agentName}`} variant="quiet">
                  {(close) => <AgentRuleForm rule={rule} commands={commands} close={close} />}
                </Dialog>
              </td>
            </Row>
          ))}
        </Table>
      )}
    </section>
  )
}

export function RulesPanel({ rules, commands }: Props): ReactNode {
  const { reviewers, webhookOrigin } = rules
  const defaults = emailsOf(reviewers.filter(({ isDefault }) => isDefault)) || 'nobody'

  return (
    <div className="flex max-w-4xl flex-col gap-6">
      <Domains rules={rules} commands={commands} />
      <Heading title="Default reviewers" detail={`A domain with no reviewer falls to ${defaults}.`}>
        <Dialog label="Choose" title="Default reviewers">
          {(close) => <DefaultsForm reviewers={reviewers} commands={commands} close={close} />}
        </Dialog>
      </Heading>
      <AgentRules rules={rules} commands={commands} />
      <Heading
        title="Webhook"
        detail={
          webhookOrigin
            ? `Requests and verdicts are announced to ${webhookOrigin}.`
            : 'Announces requests and verdicts to Slack, or to anything that reads its messages.'
        }
      >
        <Dialog label={webhookOrigin ? 'Change' : 'Set up'} title="Webhook">
          {() => <WebhookForm isSet={webhookOrigin !== null} commands={commands} />}
        </Dialog>
      </Heading>
    </div>
  )
}
