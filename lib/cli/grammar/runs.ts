import type { Command } from 'commander'
import { add, dollars, lazily, positiveNumber, RUN, SUITE } from './building-blocks'

export function addRunCommands(program: Command): void {
  const runs = (): Promise<typeof import('@/lib/cli/commands/execute')> =>
    import('@/lib/cli/commands/execute')

  add(
    program,
    'run',
    'run an agent on a suite, and gate the result',
    'trialgate run suite.yaml --agent agent.yaml --max-cost 5',
  )
    .argument(...SUITE)
    .requiredOption('--agent <agent>', 'an agent file, or a registered name[@version]')
    .option('--repeats <n>', "trials for each case (default: the suite's, or 3)", positiveNumber)
    .option('--concurrency <n>', 'trials at once (default: 8)', positiveNumber)
    .option('--max-cost <usd>', 'a hard cap on all model calls', dollars)
    .action(lazily(async () => (await runs()).run))

  add(
    program,
    'resume',
    "run a run's missing trials",
    'trialgate resume run_0a1b2c3d4e5f --retry-errors',
  )
    .argument(...RUN)
    .option('--retry-errors', 'run errored trials again too')
    .option('--max-cost <usd>', "the run's new cap, with what it has spent", dollars)
    .action(lazily(async () => (await runs()).resume))

  add(
    program,
    'rescore',
    'score stored traces again, with no model calls',
    'trialgate rescore run_0a1b2c3d4e5f --suite suite.yaml',
  )
    .argument(...RUN)
    .option('--suite <suite>', 'a revision of the suite with other expectations')
    .action(lazily(async () => (await runs()).rescore))

  add(program, 'demo', 'run three scripted agents on a bundled suite', 'trialgate demo').action(
    lazily(async () => (await import('@/lib/cli/commands/demo')).demo),
  )
}
