import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import path from 'node:path'
import * as z from 'zod'
import { messageOf, TrialgateError } from '@/lib/common/errors'
import { diskSource } from '@/lib/files/file-source'
import type { CaseInput } from '@/lib/suites/case-schema'
import type { Paper } from '@/lib/suites/review-schema'
import { reviewFileSchema, reviewsOf } from './read-reviews'

/** A paper is known by its place, since ids repeat between sections. */
export type PaperPlace = { section: string; split: string; id: string }

const LONGEST_TEXT = 120_000

const parsedPdfSchema = z.object({
  metadata: z.object({
    title: z.string().nullish(),
    abstractText: z.string().nullish(),
    sections: z
      .array(z.object({ heading: z.string().nullish(), text: z.string().nullish() }))
      .nullish(),
  }),
})

export function filesOf({
  section,
  split,
  id,
}: PaperPlace): Record<'reviews' | 'parsed' | 'pdf', string> {
  const folder = `data/${section}/${split}`
  return {
    reviews: `${folder}/reviews/${id}.json`,
    parsed: `${folder}/parsed_pdfs/${id}.pdf.json`,
    pdf: `${folder}/pdfs/${id}.pdf`,
  }
}

async function readJson<Value>(file: string, schema: z.ZodType<Value>): Promise<Value> {
  const { text } = await diskSource(file).main()

  try {
    return schema.parse(JSON.parse(text))
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)
    const message = `${file}: This is not a PeerRead file (${reason.replace(/\s+/g, ' ')}).`
    throw new TrialgateError('invalid_input', message)
  }
}

/** Submissions number their lines in the margin, and each number is parsed as a line of its own. */
function withoutMarginNumbers(text: string): string {
  const lines = text.split(/\r?\n/).filter((line) => !/^[\d ]+$/.test(line) || /\d{5}/.test(line))
  return lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
}

export async function readParsedPdf(
  file: string,
): Promise<{ title: string; abstract: string; text: string }> {
  const { title, abstractText, sections } = (await readJson(file, parsedPdfSchema)).metadata
  const parts = (sections ?? []).flatMap(({ heading, text }) => {
    const body = withoutMarginNumbers(text ?? '')
    return body ? [heading ?? [], body].flat() : []
  })
  return { title: title ?? '', abstract: abstractText ?? '', text: parts.join('\n\n') }
}

async function readPdf(file: string): Promise<string> {
  const { extractText, getDocumentProxy } = await import('unpdf')
  const document = await getDocumentProxy(new Uint8Array(await readFile(file)), { verbosity: 0 })

  try {
    return withoutMarginNumbers((await extractText(document)).text.join('\n\n'))
  } finally {
    await document.loadingTask.destroy()
  }
}

/** One paper as a case. Its text is the parsed PDF's, or else the PDF's, or else it has only its abstract. */
export async function readCase(
  root: string,
  place: PaperPlace,
  warn: (message: string) => void,
): Promise<CaseInput> {
  const files = filesOf(place)
  const id = `${place.section}/${place.id}`
  const warnOfPaper = (message: string): void => warn(`${id}: ${message}`)

  async function optional<Value>(
    file: string,
    read: (file: string) => Promise<Value>,
  ): Promise<Value | undefined> {
    const whole = path.join(root, file)
    if (!existsSync(whole)) return undefined
    return read(whole).catch((error: unknown) => {
      warnOfPaper(`Skipped ${file}. ${messageOf(error)}`)
      return undefined
    })
  }

  const listed = await readJson(path.join(root, files.reviews), reviewFileSchema)
  const parsed = await optional(files.parsed, readParsedPdf)
  const text = parsed?.text || (await optional(files.pdf, readPdf))
  const title = listed.title?.trim() || parsed?.title.trim()
  const abstract = listed.abstract?.trim() || withoutMarginNumbers(parsed?.abstract ?? '')

  if (!text && !abstract) {
    throw new TrialgateError('invalid_input', `${id}: It has neither a text nor an abstract.`)
  }

  const paper: Paper = {
    id,
    title: title || 'Untitled',
    abstract: abstract || undefined,
    ...(text && { text: text.slice(0, LONGEST_TEXT), source: parsed?.text ? 'parsed' : 'pdf' }),
    ...(text && text.length > LONGEST_TEXT && { cut: true }),
  }
  const reviews = reviewsOf(listed.reviews ?? [], place.section, warnOfPaper)
  return { id, prompt: 'Review the paper.', paper, reviews }
}
