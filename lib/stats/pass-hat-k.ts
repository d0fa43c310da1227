/**
 * Entry k-1 is the chance that k repeats of a case all pass: the mean over cases of
 * C(passes, k) / C(repeats, k). `casesByPasses[p]` counts the cases with p passing repeats.
 */
export function passHatK(casesByPasses: readonly number[], repeats: number): number[] {
  const cases = casesByPasses.reduce((sum, count) => sum + count, 0)
  if (cases === 0) return []

  let weighted = [...casesByPasses]
  return Array.from({ length: repeats }, (_, drawn) => {
    weighted = weighted.map(
      (weight, passes) => (weight * Math.max(0, passes - drawn)) / (repeats - drawn),
    )
    return weighted.reduce((sum, weight) => sum + weight, 0) / cases
  })
}

/** Entry k-1 is the chance that at least one of k repeats passes: that not all of them fail. */
export function passAtK(casesByPasses: readonly number[], repeats: number): number[] {
  return passHatK(casesByPasses.toReversed(), repeats).map((allFail) => 1 - allFail)
}
