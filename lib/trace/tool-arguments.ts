export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** A call's arguments, or null unless they are one JSON object. Nothing is repaired. */
export function parseArguments(text: string): Record<string, unknown> | null {
  // Several servers send no text at all for a tool without parameters.
  if (text.trim() === '') return {}

  try {
    const value: unknown = JSON.parse(text)
    return isRecord(value) ? value : null
  } catch {
    return null
  }
}
