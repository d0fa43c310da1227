import type { ReactNode } from 'react'
import type { QueryOutput } from '@/components/data/use-operation'
import { FoldedText } from '@/components/ui/folded-text'
import { Cell, Row, Table } from '@/components/ui/table'
import { Tag } from '@/components/ui/tag'
import { visible } from '@/components/ui/visible'
import { clip } from '@/lib/common/format'
import { ASPECTS } from '@/lib/suites/review-tools'
import type { Trace } from '@/lib/trace/events'
import { AssessmentTitle, JudgeReasons } from './judge-reasons'
import { MetricTable } from './metric-table'

type Trial = QueryOutput<'getTrial'>
type Reviewing = NonNullable<Trial['reviewing']>

const SOURCES = { parsed: 'Parsed PDF', pdf: 'Text of the PDF' }

function Part({
  title,
  tag,
  className = '',
  children,
}: {
  title: string
  tag?: string | false
  className?: string
  children: ReactNode
}): ReactNode {
  return (
    <section aria-label={title} className={`flex min-w-0 flex-col gap-2 ${className}`}>
      <h3 className="font-semibold">
        {title} {tag && <Tag>{tag}</Tag>}
      </h3>
      {children}
    </section>
  )
}

function Ratings({ generated, references }: Reviewing): ReactNode {
  const raters = [
    { label: 'Agent', ratings: generated, presentation: generated?.presentation },
    ...references.map((review, index) => ({ label: `R${index + 1}`, ...review })),
  ]
  const columns = raters.map(({ label }) => ({ label, className: 'px-1! text-center' }))
  const row = (name: string, valueOf: (rater: (typeof raters)[number]) => ReactNode): ReactNode => (
    <Row key={name}>
      <Cell className="first-letter:uppercase">{name}</Cell>
      {raters.map((rater) => (
        <Cell key={rater.label} className="px-1! text-center">
          {valueOf(rater) ?? '–'}
        </Cell>
      ))}
    </Row>
  )

  return (
    <Table label="Ratings" columns={[{ label: 'From 1 to 5', className: 'w-2/5' }, ...columns]}>
      {ASPECTS.map((aspect) =>
        row(
          aspect.replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`),
          ({ ratings }) => ratings?.[aspect]?.toFixed(1).replace('.0', ''),
        ),
      )}
      {row('presentation', ({ presentation }) => presentation)}
    </Table>
  )
}

/** The paper, the agent's review and the reference reviews, side by side where there is room. */
export function ReviewView({
  trial,
  trace,
  reviewing,
}: {
  trial: Trial
  trace: Trace
  reviewing: Reviewing
}): ReactNode {
  const { paper, generated, references } = reviewing
  const verdicts = trace.events
    .filter((event) => event.type === 'assessment')
    .filter(({ kind }) => kind !== 'embedding')

  return (
    <section
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- for scrolling by keyboard
      tabIndex={0}
      aria-label="Review"
      className="@container min-h-0 flex-1 overflow-y-auto p-4 -outline-offset-2"
    >
      <div className="grid gap-x-6 gap-y-5 @lg:grid-cols-2 @2xl:grid-cols-6">
        <Part
          title="Paper"
          tag={paper.text ? paper.source && SOURCES[paper.source] : 'Abstract only'}
          className="@lg:col-span-2"
        >
          <p className="font-medium wrap-anywhere">{visible(clip(paper.title, 500))}</p>
          <FoldedText text={[paper.abstract, paper.text].filter(Boolean).join('\n\n')} lines={5} />
          {paper.cut && <p className="text-xs text-muted">The end of the text was cut.</p>}
        </Part>

        <Part title="Generated review" className="@2xl:col-span-2">
          {generated ? (
            <FoldedText text={generated.comments} />
          ) : (
            <p className="text-muted">
              The agent gave no whole review. The trace shows what it did.
            </p>
          )}
        </Part>

        <Part title="Reference reviews" className="@2xl:col-span-2">
          {references.length === 0 && <p className="text-muted">This paper has none.</p>}
          {references.map(({ comments = '', modelWritten }, index) => (
            // oxlint-disable-next-line react/no-array-index-key -- a review is known by its place
            <div key={index}>
              <p className="text-xs leading-5 text-muted">
                R{index + 1} {modelWritten && <Tag>Model-written</Tag>}
              </p>
              <FoldedText text={comments} lines={5} />
            </div>
          ))}
        </Part>

        <Part title="Ratings" className="@lg:col-span-2 @2xl:col-span-3">
          <Ratings {...reviewing} />
        </Part>
        <Part title="Metrics" className="@lg:col-span-2 @2xl:col-span-3">
          <MetricTable valueOf={(name) => trial.metrics?.[name]?.toFixed(2)} showMissing />
        </Part>

        <Part title="The judge's reasons" className="col-span-full">
          {verdicts.length === 0 && <p className="text-muted">No judge saw this trial.</p>}
          {verdicts.map((event) => (
            <div key={event.id} className="flex flex-col gap-1 rounded-md border px-2.5 py-1.5">
              <p className="font-medium">
                <AssessmentTitle event={event} />
              </p>
              <JudgeReasons event={event} />
            </div>
          ))}
        </Part>
      </div>
    </section>
  )
}
