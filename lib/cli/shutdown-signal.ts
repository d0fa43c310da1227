const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

// A terminal and a launcher such as npm may both deliver one Ctrl-C.
const SAME_PRESS_MS = 500

/** Aborts on the first Ctrl-C or termination signal. A second one ends the process at once. */
export function shutdownSignal(): AbortSignal {
  const controller = new AbortController()
  let firstAt: number | undefined

  for (const name of SIGNALS) {
    process.on(name, () => {
      firstAt ??= performance.now()
      if (performance.now() - firstAt > SAME_PRESS_MS) process.exit(130)
      controller.abort()
    })
  }

  return controller.signal
}
