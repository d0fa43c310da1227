import { CsvError, parse } from 'csv-parse/sync'
import { clip } from '@/lib/common/format'
import { didYouMean } from '@/lib/common/nearest'
import { refuseTooManyCases } from './case-limit'
import { type Document, formatPlace, invalidFile } from './document'
import type { TextFile } from './file-source'

const CASE_COLUMNS = ['id', 'prompt', 'domain', 'cluster']
const EXPECTATION_COLUMNS = ['includes', 'excludes', 'matches']
const COLUMNS = [...CASE_COLUMNS, ...EXPECTATION_COLUMNS]

const SEPARATORS = [',', ';', '\t', '|']
const LINES_SEARCHED_FOR_HEADER = 50

type Header = { line: number; separator: string; columns: string[] }
type Row = { line: number; cells: string[] }

const columnName = (cell: string): string => cell.trim().replace(/^"|"$/g, '').trim().toLowerCase()

/** The header is the line that names the most known columns, whatever titles stand above it. */
function findHeader(name: string, lines: readonly string[]): Header {
  const candidates = lines.slice(0, LINES_SEARCHED_FOR_HEADER).flatMap((content, index) =>
    SEPARATORS.map((separator) => {
      const columns = content.split(separator).map(columnName)
      const known = new Set(columns.filter((column) => COLUMNS.includes(column))).size
      return { line: index + 1, separator, columns, known }
    }),
  )
  const header = candidates.reduce((best, next) => (next.known > best.known ? next : best))

  if (header.known === 0) {
    const message = `No header row was found. Name the columns in the first row: ${COLUMNS.join(', ')}.`
    throw invalidFile(name, undefined, message)
  }
  return header
}

function checkHeader(name: string, { line, columns }: Header): void {
  for (const [index, column] of columns.entries()) {
    if (column !== '' && !COLUMNS.includes(column)) {
      const message = `Unknown column "${clip(column, 60)}".${didYouMean(column, COLUMNS)}`
      throw invalidFile(name, line, message)
    }
    if (CASE_COLUMNS.includes(column) && columns.indexOf(column) < index) {
      throw invalidFile(name, line, `The column "${column}" appears twice. Keep one.`)
    }
  }

  if (!columns.includes('prompt')) throw invalidFile(name, line, 'Add a "prompt" column.')
}

/**
 * A quote inside a cell is text. One that opens a cell and is never closed would swallow the next
 * cells or rows, which shows as a cell that the file does not hold in its quoted form.
 */
function swallowedCells(cells: readonly string[], raw: string, separator: string): boolean {
  return cells.some(
    (cell) =>
      (cell.includes('\n') || cell.includes(separator)) &&
      !raw.includes(`"${cell.replaceAll('"', '""')}"`),
  )
}

function readRows(name: string, body: string, { line: headerLine, separator }: Header): Row[] {
  const rows: Row[] = []
  let line = headerLine + 1
  const unpairedQuotes = (): Error =>
    invalidFile(
      name,
      line,
      'The quotes in this row do not pair up. Inside a quoted cell, write " as "".',
    )

  try {
    parse(body, {
      delimiter: separator,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      raw: true,
      on_record(parsed: unknown, { lines }) {
        const { record: cells, raw } = parsed as { record: string[]; raw: string }
        if (swallowedCells(cells, raw, separator)) throw unpairedQuotes()

        if (cells.some((cell) => cell.trim() !== '')) rows.push({ line, cells })
        refuseTooManyCases(name, rows.length)
        line = headerLine + lines + 1
        return null
      },
    })
  } catch (error) {
    throw error instanceof CsvError ? unpairedQuotes() : error
  }

  return rows
}

function toCase(name: string, { line, cells }: Row, { columns, separator }: Header): unknown {
  const fields: Record<string, string> = {}
  const expect: Record<string, string[]> = {}

  for (const [index, cell] of cells.entries()) {
    const column = columns[index]
    const text = cell.trim()
    if (text === '') continue

    if (!column) {
      const message =
        `Cell ${index + 1} of this row is under no column. Name its column, or put quotes ` +
        `around text that holds ${separator === '\t' ? 'a tab' : `"${separator}"`}.`
      throw invalidFile(name, line, message)
    }

    if (CASE_COLUMNS.includes(column)) fields[column] = text
    else (expect[column] ??= []).push(...text.split(/\s*\n\s*/))
  }

  return { ...fields, expect }
}

/** Cases from a spreadsheet. Several expectations go on several lines of a cell, or in more columns. */
export function parseCsv({ name, text }: TextFile): Document {
  const lines = text.split(/\r\n|\r|\n/)
  const header = findHeader(name, lines)
  checkHeader(name, header)

  const rows = readRows(name, lines.slice(header.line).join('\n'), header)

  return {
    value: rows.map((row) => toCase(name, row, header)),
    placeOf([index, ...rest]) {
      const column = rest.find((key) => key !== 'expect')
      const place = formatPlace(name, rows[Number(index)]?.line)
      return column === undefined ? place : `${place}, column ${String(column)}`
    },
  }
}
