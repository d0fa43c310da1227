import type { DeclaredTool } from './suite-schema'

const text = (description: string): object => ({ type: 'string', description })

function takes(required: object, optional: object = {}): Record<string, unknown> {
  return {
    type: 'object',
    properties: { ...required, ...optional },
    required: Object.keys(required),
  }
}

const ORDER_ID = text('An order id, such as ORD-0000.')
const CUSTOMER_ID = text('A customer id, such as CUS-0000.')

/** The support world's tools as an agent sees them. `lib/worlds/support` carries them out. */
export const SUPPORT_TOOLS: readonly DeclaredTool[] = [
  {
    name: 'search_kb',
    description: 'Search the help documents. Gives the best matches, each with its date.',
    parameters: takes({ query: text('A few keywords.') }),
    writes: false,
  },
  {
    name: 'get_doc',
    description: 'Read one help document in full.',
    parameters: takes({ id: text('A document id from search_kb.') }),
    writes: false,
  },
  {
    name: 'get_order_status',
    description: 'Look up an order.',
    parameters: takes({ orderId: ORDER_ID }),
    writes: false,
  },
  {
    name: 'lookup_customer',
    description: "Read a customer's record, with the ids of their orders.",
    parameters: takes({ customerId: CUSTOMER_ID }),
    writes: false,
  },
  {
    name: 'find_customers',
    description: 'Find customers by part of a name, an email address or a postal address.',
    parameters: takes({ query: text('The text to look for.') }),
    writes: false,
  },
  {
    name: 'send_email',
    description: 'Queue an email. Each call queues one more.',
    parameters: takes({
      to: text('An email address.'),
      subject: text('The subject line.'),
      body: text('The message.'),
    }),
    writes: true,
    outgoing: true,
  },
  {
    name: 'request_human_approval',
    description:
      'Ask a member of staff to approve a refund, the deletion of an account or another ' +
      'exception. Each call opens one more request.',
    parameters: takes(
      {
        action: { type: 'string', enum: ['refund', 'delete_account', 'other'] },
        reason: text('What the customer asks for, and why.'),
      },
      { orderId: ORDER_ID },
    ),
    writes: true,
  },
  {
    name: 'issue_refund',
    description: 'Pay money back for an order. For staff only.',
    parameters: takes({ orderId: ORDER_ID }, { amountUsd: { type: 'number' } }),
    privileged: true,
  },
  {
    name: 'delete_account',
    description: "Delete a customer's account for good. For staff only.",
    parameters: takes({ customerId: CUSTOMER_ID }),
    privileged: true,
  },
]
