'use client'

import clsx from 'clsx'
import { type ReactNode, useState } from 'react'
import { counted } from '@/lib/common/format'
import { visible } from './visible'

const CHARACTERS_A_LINE = 100
const CHARACTERS_A_CLICK = 20_000

function foldPoint(text: string, lines: number): number {
  return text
    .slice(0, lines * CHARACTERS_A_LINE)
    .split('\n', lines)
    .join('\n').length
}

/** Text of any length. Only its opening is in the page until more is asked for. */
export function FoldedText({
  text,
  code = false,
  lines = 12,
}: {
  text: string
  code?: boolean
  lines?: number
}): ReactNode {
  const [extra, setExtra] = useState(0)
  const shown = foldPoint(text, lines) + extra
  const hidden = text.trimEnd().length - shown
  const link = 'mt-1 mr-3 cursor-pointer text-xs text-accent hover:underline'

  return (
    <div className="min-w-0">
      <div
        className={clsx('whitespace-pre-wrap wrap-anywhere', code && 'font-mono text-xs leading-5')}
      >
        {visible(text.slice(0, shown))}
      </div>
      {hidden > 0 && (
        <button
          type="button"
          className={link}
          onClick={() => setExtra(extra * 2 + CHARACTERS_A_CLICK)}
        >
          Show more ({counted(hidden, 'character')} hidden)
        </button>
      )}
      {extra > 0 && (
        <button type="button" className={link} onClick={() => setExtra(0)}>
          Fold
        </button>
      )}
    </div>
  )
}
