/** How numbers read in the terminal, in reports and on screens. Safe to import in the browser. */

export function formatCount(count: number): string {
  return Math.round(count).toLocaleString('en-US')
}

/** "1 trial", "1,200 trials". */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`
}

/** Rounds down, so that 99.99% never reads as 100% and a near miss never reads as its threshold. */
export function formatPercent(share: number): string {
  return `${Math.floor(share * 1000 + 1e-9) / 10}%`
}

export function formatUsd(amount: number | null): string {
  if (amount === null) return 'unknown'
  if (amount === 0) return '$0'

  const digits =
    amount < 1
      ? { minimumSignificantDigits: 2, maximumSignificantDigits: 3 }
      : { minimumFractionDigits: 2, maximumFractionDigits: 2 }
  return `$${amount.toLocaleString('en-US', digits)}`
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 9.95) return `${Number(milliseconds.toFixed(1))} ms`
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`
  if (milliseconds < 59_950) return `${Number((milliseconds / 1000).toFixed(1))} s`

  const seconds = Math.round(milliseconds / 1000)
  const minutes = Math.floor(seconds / 60)
  if (minutes < 60) return `${minutes} min ${seconds % 60} s`
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`
}

export function formatReference({ name, version }: { name: string; version: string }): string {
  return `${name}@${version}`
}

/** Shortens text to `length` characters, marking the cut. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`
}
