export const MEGABYTE = 1024 * 1024

/** What Trialgate refuses to exceed. `docs/suites.md` states the same figures. */
export const LIMITS = {
  casesPerSuite: 100_000,
  trialsPerRun: 1_000_000,
  repeats: 1_000,
  concurrency: 1_000,
  fileBytes: 64 * MEGABYTE,
  toolResultBytes: 8 * MEGABYTE,
  responseBytes: 16 * MEGABYTE,
} as const

export function describeOversize(file: string): string {
  return `${file}: A file can be at most ${LIMITS.fileBytes / MEGABYTE} MB. Split it up.`
}
