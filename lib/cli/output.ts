import { terminalSafe } from '@/lib/common/terminal'

export type OutputOptions = { json?: boolean }

/** Prints a command's result: with `--json` one JSON value, else what `describe` makes of it. */
export function present<Value>(
  { json }: OutputOptions,
  value: Value,
  describe: (value: Value) => string,
): void {
  const text = json ? terminalSafe(JSON.stringify(value, null, 2)) : describe(value)
  process.stdout.write(`${text}\n`)
}

/** Aligned columns of inert, one-line text. */
export function columns(rows: readonly (readonly string[])[], indent = ''): string {
  const safe = rows.map((row) => row.map((cell) => terminalSafe(cell.replace(/\s+/g, ' '))))
  const widths = (safe[0] ?? []).map((_, column) =>
    safe.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  )

  return safe
    .map(
      (row) =>
        indent +
        row
          .map((cell, column) => cell.padEnd(widths[column] ?? 0))
          .join('  ')
          .trimEnd(),
    )
    .join('\n')
}
