'use client'

import clsx from 'clsx'
import { ArrowLeftRight } from 'lucide-react'
import Link from 'next/link'
import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { useOperation } from '@/components/data/use-operation'
import { RunResult } from '@/components/runs/run-result'
import { isActive, pollingPace } from '@/components/runs/run-status'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { CONTROL } from '@/components/ui/field'
import { FilterSelect } from '@/components/ui/filters'
import { PageHeader } from '@/components/ui/page-header'
import { Problem } from '@/components/ui/problem'
import { Skeleton } from '@/components/ui/skeleton'
import { formatPoints, formatReference, formatUsd } from '@/lib/common/format'
import type { Run } from '@/lib/engine/run-view'
import { describePassRate } from '@/lib/gate/wording'
import type { rescoreRun } from '@/lib/operations/rescore-run'
import { AlignedTraces } from './aligned-traces'
import { ChangesTable } from './changes-table'
import { ComparedCases } from './compared-cases'
import {
  COMPARE_PARAMS,
  type CompareParams,
  comparisonInput,
  type SetCompareParams,
} from './params'
import { runChoices } from './run-choices'
import { VerdictBanner } from './verdict-banner'

type Rescore = ActionOf<typeof rescoreRun> | null
type Selection = { params: CompareParams; setParams: SetCompareParams }

const MARGINS = [0.01, 0.02, 0.1, 0.2]

function useRun(runId: string | null): Run | undefined {
  return useOperation(
    'getRun',
    { runId: runId ?? '' },
    { enabled: runId !== null, pollEvery: (run) => pollingPace(run && [run]) },
  ).data
}

function Side({
  label,
  run,
  runs,
  onChange,
}: {
  label: string
  run: Run | undefined
  runs: Run[]
  onChange: (runId: string) => void
}): ReactNode {
  const listed = !run || runs.some(({ id }) => id === run.id)

  return (
    <section
      aria-label={label}
      className="flex min-w-0 flex-col gap-1.5 rounded-lg border px-3 py-2"
    >
      <label className="flex items-center gap-3 font-medium">
        {label}
        <select
          value={run?.id ?? ''}
          onChange={(event) => onChange(event.target.value)}
          className={clsx(CONTROL, 'h-7 min-w-0 flex-1 font-normal')}
        >
          {!run && <option value="">Choose a run</option>}
          {runChoices(listed ? runs : [run, ...runs])}
        </select>
      </label>
      {run && (
        <p className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted">
          <RunResult run={run} />
          {describePassRate(run).detail} · {formatUsd(run.usage.costUsd)}
          <Link href={`/runs/${run.id}`} className="ml-auto text-accent hover:underline">
            Open the run
          </Link>
        </p>
      )}
    </section>
  )
}

/** Brings both runs under the candidate's suite and today's scorers, with no model calls. */
function RescoreOffer({
  base,
  candidate,
  rescore,
}: {
  base: Run
  candidate: Run
  rescore: NonNullable<Rescore>
}): ReactNode {
  const suite = formatReference(candidate.suite)
  const rescoring = useAction(rescore)
  const target =
    base.scoringIsCurrent && !candidate.scoringIsCurrent && base.suite.id === candidate.suite.id
      ? candidate
      : base

  return (
    <div className="flex flex-col items-start gap-3">
      <Button
        disabled={rescoring.isPending}
        onClick={() => rescoring.mutate({ runId: target.id, suite })}
      >
        Rescore the {target === base ? 'base' : 'candidate'} by {suite}
      </Button>
      <Problem error={rescoring.error} />
    </div>
  )
}

function Results({
  base,
  candidate,
  rescore,
  params,
  setParams,
}: { base: Run; candidate: Run; rescore: Rescore } & Selection): ReactNode {
  const busy = isActive(base) || isActive(candidate)
  const { data, error } = useOperation(
    'listComparedCases',
    comparisonInput(base.id, candidate.id, params),
    {
      revision: `${base.evidenceHash} ${candidate.evidenceHash}`,
      keepPrevious: true,
      enabled: !busy,
    },
  )

  if (busy)
    return (
      <EmptyState title="One of these runs is in progress">
        The comparison appears when it ends.
      </EmptyState>
    )
  if (error) {
    return (
      <>
        <Problem error={error} />
        {rescore && error.message.includes('trialgate rescore') && (
          <RescoreOffer base={base} candidate={candidate} rescore={rescore} />
        )}
      </>
    )
  }
  if (!data) return <Skeleton rows={8} />

  return (
    <>
      <VerdictBanner comparison={data.comparison} />
      <div
        className={clsx(
          'grid items-start gap-4',
          params.case ? 'lg:grid-cols-[minmax(0,1fr)_minmax(0,2fr)]' : 'lg:grid-cols-2',
        )}
      >
        <ComparedCases page={data} params={params} setParams={setParams} />
        {params.case ? (
          <AlignedTraces
            baseId={base.id}
            candidateId={candidate.id}
            caseId={params.case}
            onClose={() => setParams({ case: null })}
          />
        ) : (
          <ChangesTable comparison={data.comparison} />
        )}
      </div>
    </>
  )
}

/** `rescore` is null for someone who may only read. */
export function CompareScreen({ runs, rescore }: { runs: Run[]; rescore: Rescore }): ReactNode {
  const [params, setQuery] = useQueryStates(COMPARE_PARAMS)
  const setParams: SetCompareParams = (changes) => void setQuery(changes)
  const choose: SetCompareParams = (changes) => setParams({ page: 1, case: null, ...changes })
  const [base, candidate] = [useRun(params.base), useRun(params.candidate)]
  const margins = new Set([...MARGINS, params.margin ?? 0.1])

  return (
    <>
      <PageHeader title="Compare two runs">
        <FilterSelect
          label="Margin"
          all="Margin: 5 points"
          value={params.margin === null ? null : String(params.margin)}
          options={[...margins].map(
            (margin) => [String(margin), `Margin: ${formatPoints(margin)}`] as const,
          )}
          onChange={(margin) => setParams({ margin: margin === null ? null : Number(margin) })}
        />
        <Button
          icon={ArrowLeftRight}
          onClick={() => choose({ base: params.candidate, candidate: params.base })}
        >
          Swap
        </Button>
      </PageHeader>

      <div className="flex flex-col gap-3">
        <div className="grid gap-x-4 gap-y-2 lg:grid-cols-2">
          <Side label="Base" run={base} runs={runs} onChange={(runId) => choose({ base: runId })} />
          <Side
            label="Candidate"
            run={candidate}
            runs={runs}
            onChange={(runId) => choose({ candidate: runId })}
          />
        </div>

        {base && candidate ? (
          <Results
            key={`${base.id} ${candidate.id}`}
            base={base}
            candidate={candidate}
            rescore={rescore}
            params={params}
            setParams={setParams}
          />
        ) : (
          <EmptyState title="Choose two runs of one suite">
            Their cases are paired, to test whether the candidate is worse.
          </EmptyState>
        )}
      </div>
    </>
  )
}
