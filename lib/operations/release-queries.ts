import { getReleaseEvidence } from './get-release-evidence'
import { getReview } from './get-review'
import { listReleases } from './list-releases'
import { previewRelease } from './preview-release'

/** The operations that the release screens poll. */
export const RELEASE_QUERIES = { getReleaseEvidence, getReview, listReleases, previewRelease }
