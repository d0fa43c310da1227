/** What the judge grades, each part from 1 to 5. Safe to import in the browser. */

export const CRITERIA = {
  accuracy: {
    weight: 0.4,
    parts: {
      facts: 'its statements are true to the material',
      method: 'it understands the methods involved',
      domain: 'it shows knowledge of the field',
    },
  },
  constructiveness: {
    weight: 0.3,
    parts: {
      actionable: 'it says what to do',
      balanced: 'it weighs strengths and weaknesses',
      guiding: 'it points to how the work could go on',
    },
  },
  planning: {
    weight: 0.3,
    parts: {
      flow: 'the steps in the trace follow a sensible order',
      decisions: 'the choices of tools and helpers were sound',
      efficiency: 'no step was wasted',
    },
  },
} as const

export type Criterion = keyof typeof CRITERIA
export type Grades = Record<Criterion, { reason: string; scores: Record<string, number> }>
export type RubricVerdict = { reason: string; score: number; verdict: 'pass' | 'fail' }

export const CRITERION_NAMES = Object.keys(CRITERIA) as Criterion[]
export const LOWEST_PASS = 4

/** From the judge's 1 to 5, to a metric's 0 to 1. */
export const toShare = (grade: number): number => (grade - 1) / 4
