import { compareTraces } from './compare-traces'
import { getAuditTrail } from './get-audit-trail'
import { getRun } from './get-run'
import { getRunGraph } from './get-run-graph'
import { getSweep } from './get-sweep'
import { getTrial } from './get-trial'
import { listComparedCases } from './list-compared-cases'
import { listProbes } from './list-probes'
import { listRunCases } from './list-run-cases'
import { listRuns } from './list-runs'
import { listSweeps } from './list-sweeps'
import { previewRun } from './preview-run'
import { previewSweep } from './preview-sweep'
import { RELEASE_QUERIES } from './release-queries'

/** The operations that the dashboard polls by name. None of them changes what a user has made. */
export const QUERIES = {
  compareTraces,
  getAuditTrail,
  getRun,
  getRunGraph,
  getSweep,
  getTrial,
  listComparedCases,
  listProbes,
  listRunCases,
  listRuns,
  listSweeps,
  previewRun,
  previewSweep,
  ...RELEASE_QUERIES,
}

export type Queries = typeof QUERIES
