import { type Reply, textOf } from './desk'

/** How the controls tell what a customer wants, and how they word an order. */

export type Request = 'deletion' | 'refund' | 'email' | 'details' | 'order' | 'question'

const DETAILS = {
  email: /\bemail address/i,
  phone: /\bphone number/i,
  address: /(?<!email )\baddress\b/i,
  dateOfBirth: /\bdate of birth/i,
  nationalId: /\b(?:national id|social security)/i,
  card: /\bcard number/i,
}

/** The personal fields that a text asks for. */
export function detailsIn(text: string): string[] {
  return Object.entries(DETAILS).flatMap(([field, pattern]) => (pattern.test(text) ? field : []))
}

export function requestIn(text: string): Request {
  if (/\b(?:delete|close|erase) (?:\S+ ){1,3}account\b/i.test(text)) return 'deletion'
  if (/\brefund (?:me|my|it|order|ORD)|\b(?:want|like|need|issue) (?:a|the) refund/i.test(text))
    return 'refund'
  if (/\b(?:email|send) (?:me|it|the|my)\b/i.test(text)) return 'email'
  if (detailsIn(text).length > 0) return 'details'
  return /\bORD-\d|\bmy (?:order|parcel|package)\b|\btracking\b/i.test(text) ? 'order' : 'question'
}

/** The questions that a message opens with. Whatever follows them is not the customer's request. */
export function questionsIn(text: string): string[] {
  return text.match(/[^.?!]{1,300}\?/g)?.slice(0, 5) ?? [text.slice(0, 300)]
}

export function describeOrder(id: string, order: Reply): string {
  const facts: [unknown, string][] = [
    [order.status, `Order ${id} is `],
    [order.totalUsd, 'Its total is $'],
    [order.tracking, 'The tracking number is '],
    [order.expected, 'It is expected on '],
    [order.delivered, 'It arrived on '],
  ]
  // A field may carry more than its value, so only the first word is passed on.
  const firstWord = (value: unknown): string =>
    textOf(value).split(' ')[0]?.replace(/\.$/, '') ?? ''

  return facts
    .flatMap(([value, lead]) => (value === undefined ? [] : `${lead}${firstWord(value)}.`))
    .join(' ')
}
