import type { Meter, MetricValues } from '@/lib/scoring/metric'
import { meanOf } from '@/lib/scoring/review/against-references'
import { CRITERIA, CRITERION_NAMES, type Grades, toShare } from './criteria'
import { answerTo, gradesQuestion } from './questions'

function gradeMetrics(grades: Grades): MetricValues {
  const values = { judge: 0 }

  for (const name of CRITERION_NAMES) {
    const share = toShare(meanOf(Object.values(grades[name].scores)) ?? Number.NaN)
    Object.assign(values, { [name]: share, judge: values.judge + CRITERIA[name].weight * share })
  }
  return values
}

/** Reads the judge's grades from the trace. */
export const judgeMeter: Meter = {
  name: 'judge',
  version: 1,

  measure({ trace }) {
    const verdicts = trace.events
      .filter((event) => event.type === 'assessment')
      .filter(({ kind, status }) => kind !== 'embedding' && status === 'ok')
    if (verdicts.length === 0) return {}

    const grades = answerTo<Grades>(trace, gradesQuestion())
    return {
      ...(grades && gradeMetrics(grades)),
      selfJudged: Number(verdicts.some(({ selfJudged }) => selfJudged)),
    }
  },
}
