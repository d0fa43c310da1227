import type { Command } from 'commander'
import { add, lazily } from './building-blocks'

export function addSuiteCommands(program: Command): void {
  add(program, 'init', 'write a starter suite and agent', 'trialgate init evals')
    .argument('[folder]', 'where to write them', '.')
    .action(lazily(async () => (await import('@/lib/cli/commands/init')).init))
}
