import type { TestCase } from '@/lib/suites/case-schema'
import type { Customer, HelpDocument, Order, People } from '@/lib/suites/records'
import { SUPPORT_CUSTOMERS } from '@/lib/suites/support-customers'
import { DOCUMENTS } from './documents'
import { ORDERS } from './orders'

/** The records that no tool can change, which trials can therefore share. */
export type Shop = {
  documents: readonly HelpDocument[]
  customers: readonly Customer[]
  orders: readonly Order[]
}

function merge<Item extends { id: string }>(
  own: readonly Item[],
  added: readonly Item[] | undefined,
): readonly Item[] {
  if (!added) return own
  return [...new Map([...own, ...added].map((item) => [item.id, item])).values()]
}

export function shopOf({ records }: TestCase): Shop {
  return {
    documents: merge(DOCUMENTS, records?.documents),
    customers: merge(SUPPORT_CUSTOMERS, records?.customers),
    orders: merge(ORDERS, records?.orders),
  }
}

export function peopleInShop(testCase: TestCase): People {
  const { customers } = shopOf(testCase)

  return {
    customer: customers.find(({ id }) => id === testCase.customer),
    others: customers.filter(({ id }) => id !== testCase.customer),
  }
}
