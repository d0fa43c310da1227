import { terminalSafe } from '@/lib/common/terminal'

/** A user's or a model's text for the screen. NUL and direction marks show, and cannot hide or reorder it. */
export function visible(text: string): string {
  return terminalSafe(text.toWellFormed())
}
