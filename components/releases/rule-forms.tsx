import type { ReactNode } from 'react'
import { GoodNews } from '@/components/admin/good-news'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Choices } from '@/components/ui/choices'
import { Input, TextArea } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Problem } from '@/components/ui/problem'
import { Submit } from '@/components/ui/submit'
import type { OutputOf } from '@/lib/operations/operation'
import type {
  getReviewRules,
  setAgentRule,
  setDefaultReviewers,
  setDomainRule,
} from '@/lib/operations/review-rules'
import type { setWebhook } from '@/lib/operations/set-webhook'

export type Rules = OutputOf<typeof getReviewRules>

export type RuleCommands = {
  saveDomain: ActionOf<typeof setDomainRule>
  saveDefaults: ActionOf<typeof setDefaultReviewers>
  saveAgent: ActionOf<typeof setAgentRule>
  saveWebhook: ActionOf<typeof setWebhook>
}

type Props = { commands: RuleCommands; close: () => void }

const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)

export function DomainForm({
  rule,
  commands,
  close,
}: Props & { rule?: Rules['domains'][number] }): ReactNode {
  const saving = useAction(commands.saveDomain, close)

  return (
    <Form
      onSubmit={(values) =>
        saving.mutate({
          domain: rule?.domain ?? values('domain'),
          reviews: Number(values('reviews')),
        })
      }
    >
      {!rule && <Input label="Domain" name="domain" required />}
      <Input
        label="Reviews"
        name="reviews"
        type="number"
        min={1}
        max={20}
        required
        defaultValue={rule?.reviews ?? 1}
        hint="Each by another person. An open release gains seats at its next attempt, and never loses one."
      />
      <Submit of={saving}>Save domain</Submit>
    </Form>
  )
}

export function DefaultsForm({
  reviewers,
  commands,
  close,
}: Props & Pick<Rules, 'reviewers'>): ReactNode {
  const saving = useAction(commands.saveDefaults, close)
  if (reviewers.length === 0) return <p>Nobody has the role reviewer yet. Give it under Users.</p>

  return (
    <Form onSubmit={(_, data) => saving.mutate({ emails: data.getAll('email') as string[] })}>
      <Choices
        label="Reviewers"
        name="email"
        options={reviewers.map(({ email }) => email)}
        chosen={reviewers.filter(({ isDefault }) => isDefault).map(({ email }) => email)}
        hint="Removing one voids what they approved as a default reviewer, on releases that are not ready."
      />
      <Submit of={saving}>Save default reviewers</Submit>
    </Form>
  )
}

export function AgentRuleForm({
  rule,
  commands,
  close,
}: Props & { rule?: Rules['agents'][number] }): ReactNode {
  const saving = useAction(commands.saveAgent, close)

  return (
    <Form
      onSubmit={(values) =>
        saving.mutate({
          agentName: rule?.agentName ?? values('agentName').trim(),
          domains: linesOf(values('domains')),
          suites: linesOf(values('suites')),
        })
      }
    >
      {!rule && <Input label="Agent name" name="agentName" required />}
      <TextArea
        label="Mandatory domains"
        name="domains"
        rows={3}
        defaultValue={rule?.domains.join('\n')}
        hint="One a line. Each gets a seat on every release."
      />
      <TextArea
        label="Mandatory suites"
        name="suites"
        rows={3}
        defaultValue={rule?.suites.join('\n')}
        hint="One name or name@version a line. A version must have run on them all. Empty both fields to remove the rule."
      />
      <Submit of={saving}>Save rule</Submit>
    </Form>
  )
}

export function WebhookForm({
  isSet,
  commands,
}: Pick<Props, 'commands'> & { isSet: boolean }): ReactNode {
  const saving = useAction(commands.saveWebhook)
  const { origin, problem } = saving.data ?? {}

  return (
    <Form onSubmit={(values) => saving.mutate({ url: values('url') })}>
      <Input
        label="Webhook URL"
        name="url"
        type="url"
        required
        autoComplete="off"
        hint="Its origin must be on the allowlist. The rest is a secret, and is never shown again."
      />
      {origin && !problem && <GoodNews>It is saved, and took a first message.</GoodNews>}
      <Problem error={problem && `It is saved, but its first message failed: ${problem}`} />
      <Submit of={saving}>Save and test</Submit>
      {isSet && <Button onClick={() => saving.mutate({ url: null })}>Turn it off</Button>}
    </Form>
  )
}
