import type { ReactNode } from 'react'
import type { QueryOutput } from '@/components/data/use-operation'
import { Fact } from '@/components/ui/facts'

type Plan = Pick<QueryOutput<'previewRun'>, 'judge' | 'webSearch'>

function describeJudge({ model, selfJudging }: NonNullable<Plan['judge']>): string {
  if (model === null)
    return 'Neither the suite nor an admin has named one, so its scores will be missing.'
  return selfJudging ? 'It would grade its own work.' : 'Its calls count toward the cap.'
}

/** Who would judge a launch, and whether it could search the web, where the suite has a use for either. */
export function AssessorFacts({ plan: { judge, webSearch } }: { plan: Plan }): ReactNode {
  return (
    <>
      {judge && (
        <Fact label="Judge" detail={describeJudge(judge)}>
          {judge.model ?? 'None'}
        </Fact>
      )}
      {webSearch !== null && (
        <Fact label="Web search" detail={!webSearch && 'An admin can set a SearXNG endpoint.'}>
          {webSearch ? 'On' : 'Off'}
        </Fact>
      )}
    </>
  )
}
