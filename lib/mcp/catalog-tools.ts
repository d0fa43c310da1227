import * as z from 'zod'
import { listAgents, listSuites, registerAgent, registerSuite } from '@/lib/operations/registry'
import { version } from '@/package.json'
import { fitItems, shorten } from './fit'
import { defineTool } from './tool'

const offset = z.number().int().min(0).optional().describe('The "nextOffset" of the result before.')
const listing = z.object({
  name: z.string().optional().describe('Only the versions of this name.'),
  offset,
})

const fileOf = (what: string): z.ZodType<string | Record<string, unknown>> =>
  z
    .union([z.string(), z.record(z.string(), z.unknown())])
    .describe(`The ${what} file, as YAML text or as an object.`)

const asUpload = (name: string, content: string | object): { name: string; text: string } => ({
  name,
  text: typeof content === 'string' ? content : JSON.stringify(content, null, 1),
})

export const CATALOG_TOOLS = {
  healthcheck: defineTool({
    description: 'Check that Trialgate and its database answer, and see whom you are acting as.',
    effect: 'reads',
    input: z.object({}),
    async handler(context) {
      const { suites } = await listSuites(context, {})
      return { status: 'ok', version, caller: context.actor.name, suites: suites.length }
    },
  }),

  register_agent: defineTool({
    description:
      'Store a version of an agent under test. A name@version never changes; leave "version" out for a draft.',
    effect: 'writes',
    input: z.object({ agent: fileOf('agent') }),
    handler: (context, { agent }) => registerAgent(context, { file: asUpload('agent', agent) }),
  }),

  list_agents: defineTool({
    description: 'List the registered agents.',
    effect: 'reads',
    input: listing,
    handler: async (context, { name, offset: from }) =>
      fitItems(shorten((await listAgents(context, { name })).agents, 300), from),
  }),

  register_eval_suite: defineTool({
    description:
      'Store a version of a suite, with its cases inline. A mistake is answered with its line and its fix.',
    effect: 'writes',
    input: z.object({ suite: fileOf('suite') }),
    handler: (context, { suite }) => registerSuite(context, { file: asUpload('suite', suite) }),
  }),

  list_eval_suites: defineTool({
    description: 'List the registered suites. Read one at suites://NAME/VERSION.',
    effect: 'reads',
    input: listing,
    handler: async (context, { name, offset: from }) =>
      fitItems(shorten((await listSuites(context, { name })).suites, 300), from),
  }),
}
