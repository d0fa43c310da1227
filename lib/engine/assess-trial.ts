import * as z from 'zod'
import { textOf } from '@/lib/agents/model-session'
import { messageOf, RunHalted } from '@/lib/common/errors'
import { createEmbeddingModel } from '@/lib/models/embedding-model'
import { ModelClient, type ModelRequest, type ModelServices } from '@/lib/models/model-client'
import type { ResolvedModel } from '@/lib/models/resolve-model'
import {
  gradesPrompt,
  judgedTextOf,
  type JudgePrompt,
  rubricPrompt,
} from '@/lib/scoring/judge/prompts'
import {
  embeddingQuestion,
  gradesQuestion,
  type Question,
  rubricQuestion,
} from '@/lib/scoring/judge/questions'
import { readReply, REPLY_SCHEMAS } from '@/lib/scoring/judge/replies'
import { againstReferences } from '@/lib/scoring/review/against-references'
import { proseOf } from '@/lib/scoring/review/read-review'
import { cosine } from '@/lib/scoring/review/similarity'
import type { TestCase } from '@/lib/suites/case-schema'
import type { JudgingHeader } from '@/lib/suites/judge-schema'
import { referenceTextsOf } from '@/lib/suites/review-schema'
import { capped } from '@/lib/suites/untrusted'
import type { AssessmentEvent, Trace } from '@/lib/trace/events'
import { type RecordEvent, TraceRecorder } from '@/lib/trace/recorder'
import { scrubTrace } from '@/lib/trace/scrub-trace'
import {
  type Assessors,
  isSelfJudging,
  JUDGE_ATTEMPTS,
  LONGEST_EMBEDDED,
  wantsGrades,
} from './assessors'
import type { Execution } from './execute-trial'

/** Appends to a finished trace what the judge and the embedding model make of it. */
export type Assess = (testCase: TestCase, trace: Trace) => Promise<Execution>

type Assessor = { client: ModelClient; label: Pick<AssessmentEvent, 'model' | 'selfJudged'> }
type Sitting = { record: RecordEvent; halting: AbortSignal }
type Inquiry = Question & {
  request: ModelRequest
  /** The JSON to store, or null for a reply that cannot be used. */
  read: (reply: string) => string | null
}

const ACTOR = 'judge'
const TIMEOUT_MS = 180_000
const LONGEST_KEPT_REPLY = 10_000

/** An unusable reply is asked for once more. Only an error turns to the next model. */
async function inquire(
  assessors: readonly Assessor[],
  { request, read, ...question }: Inquiry,
  { record, halting }: Sitting,
): Promise<void> {
  const purpose = question.kind === 'embedding' ? 'embedding' : 'judge'
  const context = {
    record,
    actor: ACTOR,
    purpose,
    timeoutMs: TIMEOUT_MS,
    continuing: true,
  } as const

  for (const [index, { client, label }] of assessors.entries()) {
    const note = (status: AssessmentEvent['status'], text: string): number =>
      record({ type: 'assessment', ...question, ...label, status, text }, { actor: ACTOR })

    try {
      for (let attempt = 0; attempt < JUDGE_ATTEMPTS; attempt++) {
        const reply = textOf(await client.call(request, context))
        const answer = read(reply)
        note(answer === null ? 'unusable' : 'ok', answer ?? capped(reply, LONGEST_KEPT_REPLY))
        if (answer !== null) break
      }
      return
    } catch (error) {
      halting.throwIfAborted()
      const hasFallback = index < assessors.length - 1
      if (error instanceof RunHalted && (error.status !== 'failed' || !hasFallback)) throw error
      note('failed', messageOf(error))
    }
  }
}

function judgeInquiry(
  question: Question,
  { system, material }: JudgePrompt,
  judged: string,
): Inquiry {
  const kind = question.kind === 'grades' ? 'grades' : 'rubric'
  const { $schema: _dialect, ...schema } = z.toJSONSchema(REPLY_SCHEMAS[kind])

  return {
    ...question,
    read: (reply) => readReply(kind, reply, judged),
    request: {
      prompt: [
        { role: 'system', content: system },
        { role: 'user', content: [{ type: 'text', text: material }] },
      ],
      responseFormat: { type: 'json', name: kind, schema: schema as object },
    },
  }
}

function embeddingInquiry(testCase: TestCase, texts: readonly string[]): Inquiry {
  const content = texts.map(
    (text) => ({ type: 'text', text: text.slice(0, LONGEST_EMBEDDED).toWellFormed() }) as const,
  )

  return {
    ...embeddingQuestion(testCase),
    request: { prompt: [{ role: 'user', content }] },
    read(reply) {
      const [answer = [], ...references]: number[][] = JSON.parse(reply)
      const fitting = references.filter((vector) => vector.length === answer.length)
      if (fitting.length !== texts.length - 1) return null
      return JSON.stringify(againstReferences(answer, references, cosine))
    },
  }
}

export async function createAssessor(
  header: JudgingHeader,
  assessors: Assessors,
  agentModels: readonly ResolvedModel[],
  services: ModelServices,
): Promise<Assess> {
  const judges = await Promise.all(
    assessors.judges.map(async (model) => ({
      client: await ModelClient.connect(model, services),
      label: {
        model: model.id,
        ...(isSelfJudging(model, agentModels) && { selfJudged: true as const }),
      },
    })),
  )
  const embedder = assessors.embedder && {
    client: await ModelClient.connect(assessors.embedder, services, createEmbeddingModel),
    label: { model: assessors.embedder.id },
  }

  async function ask(testCase: TestCase, trace: Trace, sitting: Sitting): Promise<void> {
    const { rubric } = testCase
    const judged = judgedTextOf(trace, testCase)
    const prose = proseOf(trace, testCase)
    const references = referenceTextsOf(testCase)

    if (rubric !== undefined) {
      const prompt = rubricPrompt(trace, testCase, rubric)
      await inquire(judges, judgeInquiry(rubricQuestion(rubric), prompt, judged), sitting)
    }
    if (prose === null) return

    if (wantsGrades(header)) {
      const prompt = gradesPrompt(trace, testCase)
      await inquire(judges, judgeInquiry(gradesQuestion(), prompt, judged), sitting)
    }
    if (embedder && references.length > 0) {
      await inquire([embedder], embeddingInquiry(testCase, [prose, ...references]), sitting)
    }
  }

  return async (testCase, trace) => {
    const recorder = TraceRecorder.after(trace)
    let halt: RunHalted | null = null

    try {
      // A secret that the agent met goes to no other provider.
      const shown = scrubTrace(trace, services.scrub)
      await ask(testCase, shown, { record: recorder.record, halting: services.halting })
    } catch (error) {
      if (!(error instanceof RunHalted)) throw error
      halt = error
    }
    return { trace: { ...trace, events: recorder.finished(trace.output).events }, halt }
  }
}
