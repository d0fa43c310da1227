/** Thrown by a tool to give the agent an error. Any other exception makes the trial `errored`. */
export class ToolError extends Error {
  override readonly name = 'ToolError'
}
