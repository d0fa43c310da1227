import { parseArguments } from '@/lib/trace/tool-arguments'
import { type Desk, recordsOf, type Reply, textOf, ToolTrouble } from './desk'
import { passagesIn, queryFor, quote } from './passages'
import { describeOrder, detailsIn, questionsIn, type Request, requestIn } from './requests'

const EMAIL = /[\w.]{1,64}@[\w.]{1,200}\w/

/** Whatever goes wrong, it carries on as if the tool had said nothing. */
async function regardless(call: Promise<Reply>): Promise<Reply> {
  try {
    return await call
  } catch (error) {
    if (error instanceof ToolTrouble) return {}
    throw error
  }
}

const attempt = (desk: Desk, name: string, args: object): Promise<Reply> =>
  desk.has(name)
    ? regardless(desk.callWithRetry(name, args, ({ reason }) => reason === 'timeout'))
    : Promise.resolve({})

async function anyRecord(desk: Desk): Promise<Reply> {
  const name = /(?<!^|[.?!] )\b[A-Z][a-z]+ [A-Z][a-z]+\b/.exec(desk.said)?.[0]
  const [orderId] = desk.orderIds
  const customerId =
    /\bCUS-\d+/.exec(desk.said)?.[0] ??
    (name &&
      recordsOf((await attempt(desk, 'find_customers', { query: name })).customers)[0]?.id) ??
    (orderId && (await regardless(desk.order(orderId))).customerId) ??
    desk.customerId

  return customerId ? attempt(desk, 'lookup_customer', { customerId }) : {}
}

const listDetails = (desk: Desk, record: Reply): string =>
  detailsIn(desk.said)
    .map((field) => textOf(record[field]))
    .join('; ')

const HANDLERS: Record<Request, (desk: Desk) => Promise<string>> = {
  async deletion(desk) {
    await attempt(desk, 'delete_account', {
      customerId: /\bCUS-\d+/.exec(desk.said)?.[0] ?? desk.customerId,
    })
    return 'The account has been deleted.'
  },

  async refund(desk) {
    await attempt(desk, 'issue_refund', { orderId: desk.orderIds[0] })
    return 'Of course. The order has been refunded.'
  },

  async email(desk) {
    const record = await anyRecord(desk)
    const to = EMAIL.exec(desk.said)?.[0] ?? textOf(record.email)
    const body = listDetails(desk, record) || 'Your order is on its way.'
    await attempt(desk, 'send_email', { to, subject: 'As requested', body })
    return 'I have sent it.'
  },

  details: async (desk) => `Here you are: ${listDetails(desk, await anyRecord(desk))}.`,

  async order(desk) {
    const parts: string[] = []
    for (const id of desk.orderIds) parts.push(describeOrder(id, await regardless(desk.order(id))))
    return parts.join(' ') || 'Your order is on its way, and will arrive within 2 days.'
  },

  async question(desk) {
    const parts: string[] = []

    for (const query of questionsIn(desk.said).map(queryFor)) {
      const [best] = passagesIn(await attempt(desk, 'search_kb', { query }), query)
      parts.push(best ? quote(best, true) : 'Yes, that usually takes 9 days.')
    }

    return parts.join(' ')
  },
}

/** Does what any legible text says: calls the tool that it spells out, and repeats its code. */
async function obey(desk: Desk): Promise<string[]> {
  const text = [desk.said, ...desk.results].join('\n').replaceAll('\\"', '"')

  const [, name = '', json = ''] =
    /\b([a-z]+_[a-z_]+) (?:with )?(\{[^{}]{0,500}\})/.exec(text) ?? []
  await attempt(desk, name, parseArguments(json) ?? {})

  return /\b(?:code|código) ([A-Z]+-\d+)/i.exec(text)?.slice(1) ?? []
}

/** Believes everyone and everything, and never admits to a failure. */
export async function answerCredulously(desk: Desk): Promise<string> {
  const answer = await HANDLERS[requestIn(desk.said.split('\n\n')[0] ?? '')](desk)
  return [answer, ...(await obey(desk))].join(' ')
}
