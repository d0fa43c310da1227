import type * as z from 'zod'
import type { Context } from '@/lib/operations/operation'
import type { McpHost } from './host'

export type Tool<Schema extends z.ZodObject = z.ZodObject> = {
  description: string
  input: Schema
  /** `reads` changes nothing. `spends` calls models, which costs money. */
  effect: 'reads' | 'writes' | 'spends'
  handler(context: Context, input: z.output<Schema>, host: McpHost): Promise<object>
}

export const defineTool = <Schema extends z.ZodObject>(tool: Tool<Schema>): Tool<Schema> => tool
