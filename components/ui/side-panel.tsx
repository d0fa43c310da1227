import { type ReactNode, useEffect, useEffectEvent } from 'react'

/** Calls a function when its key is pressed, unless the person is typing or in a popover. */
export function useShortcuts(shortcuts: Record<string, (() => void) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const typing =
      event.target instanceof Element && event.target.closest('input, select, textarea')
    const busy = typing || document.querySelector(':popover-open')
    if (!busy && !event.metaKey && !event.ctrlKey && !event.altKey) shortcuts[event.key]?.()
  })

  useEffect(() => {
    document.addEventListener('keydown', onKey)
    return () => document.removeEventListener('keydown', onKey)
  }, [])
}

/** Detail beside a table, which keeps its row in view. On a narrow screen it covers the page. */
export function SidePanel({
  label,
  header,
  children,
}: {
  label: string
  header: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <aside
      aria-label={label}
      className="flex flex-col overflow-hidden bg-canvas max-lg:fixed max-lg:inset-0 max-lg:z-10 lg:sticky lg:top-4 lg:h-[calc(100dvh-12.5rem)] lg:min-h-96 lg:rounded-lg lg:border"
    >
      <header className="flex h-11 shrink-0 items-center gap-2 border-b bg-surface pr-1.5 pl-4">
        {header}
      </header>
      {children}
    </aside>
  )
}
