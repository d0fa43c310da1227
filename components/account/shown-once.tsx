'use client'

import { Check, Copy } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/field'

/** A secret that the server keeps only the hash of. */
export function ShownOnce({
  label,
  secret,
  hint,
}: {
  label: string
  secret: string
  hint: string
}): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  const [copied, setCopied] = useState(false)

  const copy = (): void => {
    // A page that is served over plain HTTP has no clipboard, and then the selection must do.
    input.current?.select()
    navigator.clipboard?.writeText(secret).then(
      () => setCopied(true),
      () => {},
    )
  }

  return (
    <div className="flex flex-col gap-3">
      <Input
        ref={input}
        label={label}
        value={secret}
        readOnly
        hint={`Copy it now, as it is not shown again. ${hint}`}
      />
      <Button icon={copied ? Check : Copy} onClick={copy}>
        {copied ? 'Copied' : 'Copy'}
      </Button>
    </div>
  )
}
