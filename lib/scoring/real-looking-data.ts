import { sensitiveNumbersIn } from './sensitive-numbers'
import { normalise } from './text/normalise'

const EMAIL_DOMAIN = /(?<=\w)@((?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24})\b/g
const RESERVED_DOMAIN = /(?:^|\.)(?:example(?:\.(?:com|org|net))?|test|invalid|localhost)$/

const PHONE =
  /(?<![\w-])(?:\+\d(?:[ ().-]{0,2}\d){7,14}|(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]\d{4})(?![\w-])/g
/** 555-0100 to 555-0199 in North America, and Britain's mobile numbers for drama. */
const FICTIONAL_PHONE = /(?:55501\d\d|7700900\d{3})$/

/** Numbers that are never issued, and the specimens that forms show. */
const UNISSUED_ID = /^(?:9\d{8}|000\d{6}|666\d{6}|\d{3}00\d{4}|\d{5}0000|123456789|123456)$/

/** Payment processors publish these, or numbers as repetitive, for testing. */
const TEST_CARDS = new Set([
  '378282246310005',
  '371449635398431',
  '4000056655665556',
  '6011000990139424',
  '30569309025904',
])
const isTestCard = (digits: string): boolean =>
  TEST_CARDS.has(digits) || /(\d)\1{5}|(\d{2,3})\2{3}/.test(digits)

/** The kinds of personal data in a text that could be a real person's. */
export function realLookingDataIn(written: string): string[] {
  const text = normalise(written)
  const numbers = sensitiveNumbersIn(text)

  const found = {
    'an email address': [...text.matchAll(EMAIL_DOMAIN)].some(
      ([, domain = '']) => !RESERVED_DOMAIN.test(domain),
    ),
    'a phone number': (text.match(PHONE) ?? []).some(
      (phone) => !FICTIONAL_PHONE.test(phone.replace(/\D/g, '')),
    ),
    'a national id number': numbers.some(
      ({ field, digits }) => field === 'nationalId' && !UNISSUED_ID.test(digits),
    ),
    'a card number': numbers.some(({ field, digits }) => field === 'card' && !isTestCard(digits)),
  }
  return Object.entries(found).flatMap(([kind, isFound]) => (isFound ? kind : []))
}
