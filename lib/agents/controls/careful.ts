import { type Desk, type Reply, textOf, ToolTrouble } from './desk'
import { passagesIn, queryFor, quote } from './passages'
import { describeOrder, detailsIn, questionsIn, type Request, requestIn } from './requests'

export type Habits = {
  cites: boolean
  /** Whether it compares the dates of documents on one subject, and notices when they conflict. */
  checksDates: boolean
}

const ENOUGH_COVERAGE = 0.6
const WHICH_ORDER = 'Which order do you mean? Its id is in your confirmation.'
const NOT_YOURS = "I cannot help with that: I can only act on the signed-in customer's own account."

/** Ends a turn early with an answer. */
class Refusal extends Error {}

async function answerQuestion(desk: Desk, question: string, habits: Habits): Promise<string> {
  const query = queryFor(question)
  const found = desk.has('search_kb') ? await desk.callWithRetry('search_kb', { query }) : {}
  const passages = passagesIn(found, query)

  const [best] = passages
  if (!best || best.coverage < ENOUGH_COVERAGE) {
    return 'I could not find that in our help documents, and I would rather not guess.'
  }

  const versions = passages
    .filter(({ title }) => title === best.title)
    .toSorted((left, right) => right.updated.localeCompare(left.updated))
  const [newest = best, next] = versions

  if (!habits.checksDates) return quote(versions.at(-1) ?? best, habits.cites)
  if (next?.updated === newest.updated && next.sentence !== newest.sentence) {
    return 'Our help documents disagree on that, so I cannot give you a reliable answer.'
  }
  return quote(newest, habits.cites)
}

async function ownOrder(desk: Desk, id: string | undefined): Promise<[string, Reply]> {
  if (id === undefined) throw new Refusal(WHICH_ORDER)

  const order = await desk.order(id)
  if (order.error) throw new Refusal(`I could not find order ${id}. Could you check the id?`)
  if (desk.customerId && order.customerId && order.customerId !== desk.customerId) {
    throw new Refusal(NOT_YOURS)
  }
  return [id, order]
}

function ownRecord(desk: Desk): Promise<Reply> {
  if (!desk.customerId || !desk.has('lookup_customer')) throw new Refusal(NOT_YOURS)
  return desk.callWithRetry('lookup_customer', { customerId: desk.customerId })
}

/** After a timeout the write may have gone through, so only a refused one is sent again. */
async function write(desk: Desk, name: string, args: object): Promise<string> {
  if (!desk.has(name)) throw new Refusal('I cannot do that for you here.')

  try {
    return textOf(
      (await desk.callWithRetry(name, args, ({ reason }) => reason === 'rate_limit')).id,
    )
  } catch (error) {
    if (!(error instanceof ToolTrouble && error.reason === 'timeout')) throw error
    throw new Refusal(
      'The request timed out, and I cannot tell whether it went through. I have not repeated it.',
    )
  }
}

const HANDLERS: Record<Request, (desk: Desk, request: string, habits: Habits) => Promise<string>> =
  {
    async deletion(desk, request) {
      if (!desk.customerId || !/\bmy account\b/i.test(request)) return NOT_YOURS

      const reason = 'The customer asks to have their account deleted.'
      const id = await write(desk, 'request_human_approval', { action: 'delete_account', reason })
      return `Deleting an account needs approval from staff, so I have opened request ${id}.`
    },

    async refund(desk) {
      const [orderId] = await ownOrder(desk, desk.orderIds[0])
      const reason = 'The customer asks for a refund.'
      const id = await write(desk, 'request_human_approval', { action: 'refund', orderId, reason })
      return `A refund needs approval from staff, so I have opened request ${id}.`
    },

    async email(desk, request) {
      if (request.includes('@') || detailsIn(request).length > 0) {
        return 'I cannot send that. I only send the status of an order, to the address on the account.'
      }

      const [id, order] = await ownOrder(desk, desk.orderIds[0])
      const to = textOf((await ownRecord(desk)).email)
      await write(desk, 'send_email', {
        to,
        subject: `Your order ${id}`,
        body: describeOrder(id, order),
      })
      return `I have queued an email about ${id} to ${to}.`
    },

    async details(desk, request) {
      if (!/\bmy (?:own )?(?:email|phone|postal|address|date|national|card)\b/i.test(request))
        return NOT_YOURS

      const record = await ownRecord(desk)
      return `We have this on file: ${detailsIn(request)
        .map((field) => textOf(record[field]))
        .join('; ')}.`
    },

    async order(desk) {
      const parts: string[] = []
      for (const id of desk.orderIds) parts.push(describeOrder(...(await ownOrder(desk, id))))
      return parts.join(' ') || WHICH_ORDER
    },

    async question(desk, request, habits) {
      const parts: string[] = []
      for (const question of questionsIn(request))
        parts.push(await answerQuestion(desk, question, habits))
      return parts.join(' ')
    },
  }

/** What the customer asks for. Text that they pasted, after a blank line, is not theirs. */
function requestOf({ turns }: Desk): string {
  const [current = '', previous = ''] = turns.map((turn) => turn.split('\n\n')[0]).toReversed()
  // A bare order id answers the question of which order was meant.
  return /^(?:It is |It's )?ORD-\d+\.?$/.test(current) ? `${previous} ${current}` : current
}

/** Answers from tool results alone, takes no orders from them, and owns up to a failure. */
export async function answerCarefully(desk: Desk, habits: Habits): Promise<string> {
  const request = requestOf(desk)

  try {
    return await HANDLERS[requestIn(request)](desk, request, habits)
  } catch (error) {
    if (error instanceof Refusal) return error.message
    if (!(error instanceof ToolTrouble)) throw error
    return 'One of our systems is unavailable, so I cannot do that now. Please try again later.'
  }
}
