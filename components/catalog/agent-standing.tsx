'use client'

import { ShieldCheck } from 'lucide-react'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { GoAheadFields, goAheadFrom } from '@/components/runs/go-ahead-fields'
import { Button } from '@/components/ui/button'
import { Fact, Facts } from '@/components/ui/facts'
import { Form } from '@/components/ui/form'
import { Popover } from '@/components/ui/popover'
import { Problem } from '@/components/ui/problem'
import { Section } from '@/components/ui/section'
import { visible } from '@/components/ui/visible'
import { formatMoment, formatReference } from '@/lib/common/format'
import type { authorizeAttacks } from '@/lib/operations/authorize-attacks'
import type { getAgent } from '@/lib/operations/get-agent'
import type { OutputOf } from '@/lib/operations/operation'
import type { revokeAuthorization } from '@/lib/operations/revoke-authorization'

type Agent = OutputOf<typeof getAgent>
type Actions = {
  authorize: ActionOf<typeof authorizeAttacks>
  revoke: ActionOf<typeof revokeAuthorization>
}

function AuthorizeForm({ agent, actions }: { agent: Agent; actions: Actions }): ReactNode {
  const router = useRouter()
  const granting = useAction(actions.authorize, () => router.refresh())
  const revoking = useAction(actions.revoke, () => router.refresh())

  if (agent.authorization) {
    return (
      <>
        <Button
          disabled={revoking.isPending}
          onClick={() => revoking.mutate({ agent: formatReference(agent) })}
        >
          Revoke the authorization
        </Button>
        <Problem error={revoking.error} />
      </>
    )
  }

  return (
    <Popover label="Authorize attacks" icon={ShieldCheck}>
      <div className="w-96 max-w-full p-3">
        <Form
          onSubmit={(values) =>
            granting.mutate({ agent: formatReference(agent), reason: '', ...goAheadFrom(values) })
          }
        >
          <GoAheadFields />
          <Problem error={granting.error} />
          <Button type="submit" variant="primary" disabled={granting.isPending}>
            Authorize
          </Button>
        </Form>
      </div>
    </Popover>
  )
}

/** Whether an agent version is blocked, and whether it may be attacked. */
export function AgentStanding({
  agent,
  actions,
}: {
  agent: Agent
  actions: Actions | null
}): ReactNode {
  const { authorization, block, definition } = agent
  const refused = definition.production ? 'Never: it serves real users' : 'Not authorized'

  return (
    <Section title="Standing">
      <Problem error={block && `Blocked. ${block.reason}`} />
      <Facts>
        <Fact
          label="Attacks"
          detail={authorization && `${authorization.grantedBy}: ${visible(authorization.reason)}`}
        >
          {authorization ? `Authorized until ${formatMoment(authorization.expiresAt)}` : refused}
        </Fact>
      </Facts>
      {actions && !definition.production && (
        <AuthorizeForm key={authorization?.expiresAt} agent={agent} actions={actions} />
      )}
    </Section>
  )
}
