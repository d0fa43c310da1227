import { statSync } from 'node:fs'
import type { Source } from '@/lib/operations/inputs'
import type { Context } from '@/lib/operations/operation'
import { parseReference } from '@/lib/suites/identity'
import { type Kind, offerBundled } from './bundled'

const LOOKS_LIKE_PATH = /[/\\]|\.(?:ya?ml|jsonl?|[ct]sv)$/i

/** Decides whether an argument is a file or a name. */
export async function sourceOf(context: Context, kind: Kind, argument: string): Promise<Source> {
  if (LOOKS_LIKE_PATH.test(argument) || statSync(argument, { throwIfNoEntry: false })?.isFile()) {
    return context.forward
      ? (await import('./upload')).upload(context, kind, argument)
      : { path: argument }
  }

  // A server has registered what is bundled with it.
  if (!context.forward) await offerBundled(context, kind, parseReference(argument).name)
  return argument
}
