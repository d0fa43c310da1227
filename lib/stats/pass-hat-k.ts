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
