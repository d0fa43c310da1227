import type { Database } from '@/lib/db/database'
import type { StoredRun } from '@/lib/db/runs'
import type { TestCase } from '@/lib/suites/case-schema'
import type { SuiteHeader } from '@/lib/suites/suite-schema'
import type { Rules } from './score-trial'
import type { RunControl } from './run-control'
import type { RunWriter } from './run-writer'

/** What the holder of a run works with. */
export type Workspace = {
  database: Database
  run: StoredRun
  header: SuiteHeader
  cases: readonly TestCase[]
  rules: Rules
  writer: RunWriter
  control: RunControl
}
