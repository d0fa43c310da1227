import path from 'node:path'
import { fileURLToPath } from 'node:url'

// This file stands two folders deep both in the source (lib/cli) and in the bundle (dist/cli).
const ROOT = fileURLToPath(new URL('../..', import.meta.url))

export function inPackage(...parts: string[]): string {
  return path.join(ROOT, ...parts)
}
