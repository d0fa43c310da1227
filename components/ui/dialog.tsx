'use client'

import { type LucideIcon, X } from 'lucide-react'
import { type ReactNode, useId, useState } from 'react'
import { Button } from './button'

type Props = {
  /** The text of the button that opens it. */
  label: string
  title: string
  icon?: LucideIcon
  variant?: 'primary' | 'quiet'
  children: (close: () => void) => ReactNode
}

/** Closing it before it leaves the page gives the focus back to its button. */
function showModal(dialog: HTMLDialogElement): () => void {
  dialog.showModal()
  return () => dialog.close()
}

/** A button that opens a modal panel. Its content starts afresh each time, so no secret lingers in it. */
export function Dialog({ label, title, icon, variant, children }: Props): ReactNode {
  const titleId = useId()
  const [open, setOpen] = useState(false)
  const close = (): void => setOpen(false)

  return (
    <>
      <Button icon={icon} variant={variant} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && (
        <dialog
          ref={showModal}
          aria-labelledby={titleId}
          onClose={close}
          className="m-auto w-[30rem] max-w-[calc(100vw-2rem)] rounded-lg border bg-canvas p-4 text-left whitespace-normal text-ink shadow-lg backdrop:bg-[#0007]"
        >
          <h2 id={titleId} className="mb-3 pr-8 text-base font-semibold wrap-anywhere">
            {title}
          </h2>
          {children(close)}
          <div className="absolute top-3 right-3">
            <Button variant="quiet" icon={X} label="Close" onClick={close} />
          </div>
        </dialog>
      )}
    </>
  )
}
