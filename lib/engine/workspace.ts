import type { Database } from '@/lib/db/database'
import type { StoredRun } from '@/lib/db/runs'
import type { HttpClient } from '@/lib/net/http-client'
import type { TestCase } from '@/lib/suites/case-schema'
import type { SuiteHeader } from '@/lib/suites/suite-schema'
import type { Assessors } from './assessors'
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
  assessors: Assessors
  http: HttpClient
  writer: RunWriter
  control: RunControl
}
