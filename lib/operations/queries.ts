import { getRun } from './get-run'
import { getTrial } from './get-trial'
import { listRunCases } from './list-run-cases'
import { listRuns } from './list-runs'
import { previewRun } from './preview-run'

/** The operations that the dashboard polls by name. None of them changes what a user has made. */
export const QUERIES = { getRun, getTrial, listRunCases, listRuns, previewRun }

export type Queries = typeof QUERIES
