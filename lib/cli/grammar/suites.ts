import type { Command } from 'commander'
import { add, lazily, SUITE } from './building-blocks'

export function addSuiteCommands(program: Command): void {
  add(program, 'init', 'write a starter suite and agent', 'trialgate init evals')
    .argument('[folder]', 'where to write them', '.')
    .action(lazily(async () => (await import('@/lib/cli/commands/init')).init))

  add(
    program,
    'check',
    'name the cases of a suite that prove nothing',
    'trialgate check suite.yaml',
  )
    .argument(...SUITE)
    .action(lazily(async () => (await import('@/lib/cli/commands/check')).check))
}
