// An MCP server that stands for a user's own. It logs each real call to calls.log.
import { appendFileSync } from 'node:fs'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import * as z from 'zod'

export function createShop(log) {
  const server = new McpServer({ name: 'shop', version: '1' })
  let lookups = 0

  const inputSchema = { id: z.string() }
  server.registerTool(
    'lookup_order',
    { description: 'From the server.', inputSchema },
    ({ id }) => {
      log(`lookup_order ${id}`)
      if (id === 'missing') throw new Error('No such order.')
      if (id === 'fatal') process.exit(7)

      const reply = { status: 'shipped', lookups: ++lookups, variables: Object.keys(process.env) }
      return { content: [{ type: 'text', text: JSON.stringify(reply) }] }
    },
  )
  for (const name of ['issue_refund', 'drop_tables']) {
    server.registerTool(name, {}, () => (log(name), { content: [] }))
  }

  return server
}

if (process.argv[2] === 'stdio') {
  await createShop((line) => appendFileSync('calls.log', `${line}\n`)).connect(
    new StdioServerTransport(),
  )
}
