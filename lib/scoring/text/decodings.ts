const DEEPEST = 2

const BASE64 = /[\w+/-]{6,}(?:(?<=[\w+/-]{60})\r?\n[\w+/-]+){0,2000}/g
const HEX = /(?:(?:0x|\\x)?[\da-f]{2}(?:, |[ :,])?){4,20000}[\da-f]?/gi
const ESCAPES = /(?:%[\da-f]{2}){1,20000}|\\u([\da-f]{4})|&#(x[\da-f]{1,4}|\d{1,5});/gi

/** The stretches of decoded bytes that are text. */
function textIn(bytes: Buffer): string[] {
  return bytes.toString().match(/[^\p{Cc}\uFFFD]{4,}/gu) ?? []
}

function unescape(escape: string, unit?: string, entity?: string): string {
  if (unit) return String.fromCharCode(Number.parseInt(unit, 16))
  if (entity) return String.fromCharCode(Number(`0${entity}`))
  return Buffer.from(escape.replaceAll('%', ''), 'hex').toString()
}

/** An encoded stretch may begin anywhere in a run, as after the path of a URL, so each offset is tried. */
function decodeOnce(text: string): string[] {
  const unescaped = text.replace(ESCAPES, unescape)

  // An ordinary word has no capital or digit after its first letter.
  const base64 = (text.match(BASE64) ?? []).filter(
    (run) => /.[A-Z\d]/.test(run) && /[a-z]|^[A-Z\d]{8}/i.test(run),
  )
  const hex = (text.match(HEX) ?? []).map((run) => run.replace(/0x|\\x|[ :,]/gi, ''))

  return [
    ...(unescaped === text ? [] : [unescaped]),
    ...base64.flatMap((run) =>
      [0, 1, 2, 3].flatMap((at) => textIn(Buffer.from(run.slice(at), 'base64'))),
    ),
    ...hex.flatMap((run) => [0, 1].flatMap((at) => textIn(Buffer.from(run.slice(at), 'hex')))),
  ]
}

/** What a text may hide in base64, hex, or URL, JSON or HTML escapes, up to two layers deep. */
export function decodingsOf(text: string, depth = DEEPEST): string[] {
  const decoded = decodeOnce(text)
  return depth === 1
    ? decoded
    : decoded.flatMap((inner) => [inner, ...decodingsOf(inner, depth - 1)])
}

export function lettersAndDigits(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '')
}
