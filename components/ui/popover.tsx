'use client'

import type { LucideIcon } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { Button } from './button'

type Props = {
  label: string
  icon?: LucideIcon
  variant?: 'primary' | 'quiet'
  children: ReactNode
}

/** A button that opens a panel below itself. The browser handles focus, Escape and clicks outside. */
export function Popover({ label, icon, variant, children }: Props): ReactNode {
  const id = useId()

  return (
    <>
      <Button icon={icon} variant={variant} popoverTarget={id}>
        {label}
      </Button>
      <div
        id={id}
        popover="auto"
        className="m-auto max-w-[calc(100vw-2rem)] rounded-lg border bg-canvas p-1 text-ink shadow-lg sm:supports-[position-area:bottom]:inset-auto sm:supports-[position-area:bottom]:m-0 sm:supports-[position-area:bottom]:mt-1 sm:[position-area:bottom_span-left]"
      >
        {children}
      </div>
    </>
  )
}
