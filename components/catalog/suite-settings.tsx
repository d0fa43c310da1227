import type { ReactNode } from 'react'
import { Fact, Facts } from '@/components/ui/facts'
import { Section } from '@/components/ui/section'
import { Tag } from '@/components/ui/tag'
import { visible } from '@/components/ui/visible'
import { clip, counted, formatDuration, formatPercent, formatUsd } from '@/lib/common/format'
import { DEFAULT_POLICY } from '@/lib/gate/decide-gate'
import { DEFAULT_REPEATS } from '@/lib/suites/defaults'
import type { SuiteHeader } from '@/lib/suites/suite-schema'
import { toolsOf } from '@/lib/suites/world-outline'

export function SuiteSettings({ header }: { header: SuiteHeader }): ReactNode {
  const policy = { ...DEFAULT_POLICY, ...header.gate }
  const { latencyMs, costUsd, toolCalls } = header.budget ?? {}
  const budget = [
    latencyMs !== undefined && formatDuration(latencyMs),
    costUsd !== undefined && formatUsd(costUsd),
    toolCalls !== undefined && counted(toolCalls, 'tool call'),
  ].filter(Boolean)
  const tools = toolsOf(header)

  return (
    <>
      <Section title="Gate">
        <Facts>
          <Fact label="Cases passing">at least {formatPercent(policy.passRate)}</Fact>
          <Fact label="Repeatability">at least {formatPercent(policy.repeatability)}</Fact>
          <Fact label="Fault probes recovered">at least {formatPercent(policy.recovery)}</Fact>
          <Fact label="Repeats">{header.repeats ?? DEFAULT_REPEATS}</Fact>
          <Fact label="Budget for a trial">{budget.join(', ') || 'None'}</Fact>
        </Facts>
      </Section>

      {tools.length > 0 && (
        <Section
          title={typeof header.world === 'string' ? `Tools of the ${header.world} world` : 'Tools'}
        >
          <ul className="divide-y rounded-lg border">
            {tools.map(({ name, description = '', privileged }) => (
              <li key={name} className="px-3 py-2 wrap-anywhere">
                <span className="font-mono text-xs">{name}</span>{' '}
                {privileged && <Tag>Privileged</Tag>}
                <p className="text-xs text-muted">{visible(clip(description, 300))}</p>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  )
}
