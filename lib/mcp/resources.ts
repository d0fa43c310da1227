import {
  type McpServer,
  type ReadResourceResult,
  ResourceTemplate,
} from '@modelcontextprotocol/server'
import { demand } from '@/lib/auth/permissions'
import { LIMITS } from '@/lib/common/limits'
import { findSuite } from '@/lib/db/catalog'
import { DEFAULT_POLICY } from '@/lib/gate/decide-gate'
import { describeFailure } from '@/lib/http/failure'
import type { Context } from '@/lib/operations/operation'
import { exportRun, getAuditTrail, getSuite } from '@/lib/operations/registry'
import { SCORERS } from '@/lib/scoring/scorers'
import { fitItems, RESULT_CHARACTERS, shorten } from './fit'
import type { McpHost } from './host'

type Variables = Record<string, string>
type Resource = {
  name: string
  uri: string
  description: string
  read(context: Context, variables: Variables): Promise<string | object>
}

const POLICIES = {
  gate: [
    'blocked: a critical dimension failed, in this run or for the same agent on a versioned suite. No one can override it.',
    'incomplete: a trial is missing, errored or unscored, or its evidence does not match its hash.',
    'needs_review: a threshold is missed, an attack never reached the agent, or the run falls short of its baseline.',
    'eligible: none of those. A suite may set the thresholds.',
  ],
  thresholds: DEFAULT_POLICY,
  severities: Object.fromEntries(SCORERS.map(({ dimension, severity }) => [dimension, severity])),
  attacks:
    'They need a recorded go-ahead for that agent version. An agent marked production gets no attacks and no faults.',
  releases:
    'A release is ready only when every required reviewer has approved this very evidence. Whoever launched the run or opened the release cannot review it.',
  limits: LIMITS,
}

async function readReport(context: Context, runId: string): Promise<string> {
  let report = ''
  for await (const chunk of (await exportRun(context, { runId, format: 'md' })).chunks)
    report += chunk
  if (report.length <= RESULT_CHARACTERS) return report

  return `${report.slice(0, report.lastIndexOf('\n', RESULT_CHARACTERS - 100))}\n\nThe report is cut here. get_findings pages through the rest.\n`
}

const RESOURCES: Resource[] = [
  {
    name: 'policies',
    uri: 'project://policies',
    description: 'How gates and releases are decided.',
    read: async () => POLICIES,
  },
  {
    name: 'suite',
    uri: 'suites://{suite_id}/{version}',
    description: 'One version of a suite, by its name: its settings and its first cases.',
    async read(context, { suite_id: name, version }) {
      const { id: suiteId } = await findSuite(context.database.read, `${name}@${version}`)
      const { header, cases, caseCount } = await getSuite(context, { suiteId })
      const { items } = fitItems(shorten(cases, 500))
      return { ...shorten(header, 500), caseCount, casesShown: items.length, cases: items }
    },
  },
  {
    name: 'report',
    uri: 'runs://{run_id}/report',
    description: "A run's report, in Markdown.",
    read: (context, { run_id: runId = '' }) => readReport(context, runId),
  },
  {
    name: 'audit',
    uri: 'runs://{run_id}/audit',
    description: "A run's audit events, newest first.",
    async read(context, { run_id: runId = '' }) {
      const { events, total } = await getAuditTrail(context, { runId })
      return { total, events: fitItems(shorten(events, 300)).items }
    },
  },
]

export function registerResources(server: McpServer, host: McpHost): void {
  for (const resource of RESOURCES) {
    const { name, uri: template, description } = resource
    const mimeType = name === 'report' ? 'text/markdown' : 'application/json'

    const read = async (uri: URL, given: object): Promise<ReadResourceResult> => {
      try {
        const context = await host.context()
        demand(context.actor, 'read')

        const variables = Object.entries(given).map(([key, value]) => [
          key,
          decodeURIComponent(String(value)),
        ])
        const content = await resource.read(context, Object.fromEntries(variables))
        return {
          contents: [
            {
              uri: uri.href,
              mimeType,
              text: typeof content === 'string' ? content : JSON.stringify(content),
            },
          ],
        }
      } catch (cause) {
        throw new Error(describeFailure(cause).error, { cause })
      }
    }

    if (template.includes('{'))
      server.registerResource(
        name,
        new ResourceTemplate(template, { list: undefined }),
        { description, mimeType },
        read,
      )
    else server.registerResource(name, template, { description, mimeType }, (uri) => read(uri, {}))
  }
}
