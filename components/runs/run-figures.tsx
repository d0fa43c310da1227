import type { ReactNode } from 'react'
import { Fact, Facts } from '@/components/ui/facts'
import { counted, formatCount, formatDuration, formatUsd } from '@/lib/common/format'
import type { Run } from '@/lib/engine/run-view'
import {
  describePassRate,
  describeRepeatability,
  describeTokens,
  describeTrials,
} from '@/lib/gate/wording'

export function RunFigures({ run }: { run: Run }): ReactNode {
  const passRate = describePassRate(run)
  const repeatability = describeRepeatability(run)
  const latency = run.metrics.latencyMs
  const { usage, spend } = run

  return (
    <Facts>
      <Fact label="Cases passed" detail={passRate.detail}>
        {passRate.headline}
      </Fact>
      <Fact label="Trials" detail={describeTrials(run)}>
        {formatCount(run.trials.expected)}
      </Fact>
      <Fact label="Repeatability" detail={repeatability.detail}>
        {repeatability.headline}
      </Fact>
      <Fact label="Latency" detail={latency && `mean over ${counted(latency.n, 'case')}`}>
        {latency ? formatDuration(latency.mean) : 'Unknown'}
      </Fact>
      <Fact label="Calls">
        {formatCount(usage.modelCalls)} model, {formatCount(usage.toolCalls)} tool
      </Fact>
      <Fact label="Cost" detail={usage.modelCalls > 0 && describeTokens(run)}>
        {formatUsd(usage.costUsd)}
      </Fact>
      {spend.capUsd !== null && (
        <Fact label="Spend cap" detail={`${formatUsd(spend.countedUsd)} spent or reserved`}>
          {formatUsd(spend.capUsd)}
        </Fact>
      )}
    </Facts>
  )
}
