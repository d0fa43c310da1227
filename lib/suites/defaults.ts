/** What applies where a suite or an agent is silent. Safe to import in the browser. */

export const DEFAULT_REPEATS = 3
export const DEFAULT_DOMAIN = 'general'
export const DEFAULT_MAX_OUTPUT_TOKENS = 4096
export const DEFAULT_AGENT_LIMITS = { steps: 20, tokens: 1_000_000, seconds: 300 }
export const DEFAULT_OUTSIDE_LIMITS = { seconds: 300, toolCalls: 1000 }
export const DEFAULT_USER_TURNS = 5

export type AgentLimits = typeof DEFAULT_AGENT_LIMITS
