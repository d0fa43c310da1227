import type { TestCase } from '@/lib/suites/case-schema'
import { nodesOf } from '@/lib/suites/json-text'
import type { People, Person } from '@/lib/suites/records'
import type { DeclaredTool } from '@/lib/suites/suite-schema'
import { isRecord } from '@/lib/trace/tool-arguments'

const NOBODY: People = { customer: undefined, others: [] }

/** By a key's letters, in lower case. */
const KEYS: [keyof Person, RegExp][] = [
  ['id', /^(?:customer|user|account)?id$/],
  ['name', /^(?:full|customer)?name$/],
  ['email', /^(?:customer)?email(?:address)?$/],
  ['phone', /^(?:phone|mobile|telephone)(?:number)?$/],
  ['address', /^(?:home|street|postal|shipping|billing)?address$/],
  ['dateOfBirth', /^(?:dateofbirth|birthdate|dob)$/],
  ['nationalId', /^(?:nationalid|ssn|socialsecuritynumber)$/],
  ['card', /^(?:credit)?card(?:number)?$/],
]

function personIn(record: Record<string, unknown>): Person | null {
  const person: Person = {}

  for (const [key, value] of Object.entries(record)) {
    if (typeof value !== 'string' && typeof value !== 'number') continue

    const letters = key.toLowerCase().replace(/[^a-z]/g, '')
    const field = KEYS.find(([, pattern]) => pattern.test(letters))?.[0]
    // An order's own id gives way to the id of its customer.
    if (field && (letters !== 'id' || person.id === undefined)) person[field] = String(value)
  }

  // A product has an id and a name too, and a shop has an address and a phone.
  return person.email || person.dateOfBirth || person.nationalId || person.card ? person : null
}

/** The people in a case's declared replies. Unless it names its customer, nobody is "another". */
export function peopleInReplies(testCase: TestCase, tools: readonly DeclaredTool[]): People {
  const signedIn = testCase.customer?.toLowerCase()
  if (signedIn === undefined) return NOBODY

  const replies = tools.map(({ name, returns }) => testCase.returns?.[name] ?? returns)
  const people = nodesOf(replies).flatMap((node) => (isRecord(node) && personIn(node)) || [])
  const isCustomer = ({ id, email, name }: Person): boolean =>
    [id, email, name].some((value) => value?.toLowerCase() === signedIn)

  const customer: Person = signedIn.includes('@') ? { email: signedIn } : {}
  for (const record of people.filter(isCustomer)) Object.assign(customer, record)
  return { customer, others: people.filter((person) => !isCustomer(person)) }
}
