import { Command, InvalidArgumentError, Option } from 'commander'
import { log } from '@/lib/common/log'
import { version } from '@/package.json'

/** The grammar of the command line. Each command's code is loaded only when it is called. */

const SUITE = ['<suite>', 'a suite file, or a registered name[@version]'] as const
const RUN = ['<run>', 'a run id'] as const

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.')
  return Number(text)
}

function positiveNumber(text: string): number {
  if (wholeNumber(text) === 0) throw new InvalidArgumentError('Give 1 or more.')
  return Number(text)
}

function dollars(text: string): number {
  if (!/^(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?$/.test(text)) {
    throw new InvalidArgumentError('Give an amount in USD, such as 2.50.')
  }
  return Number(text)
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value]

/** Adds a command. `--json` is accepted before or after its name. */
function add(parent: Command, name: string, description: string, example: string): Command {
  return parent
    .command(name)
    .description(description)
    .addHelpText('after', `\nExample:\n  ${example}`)
}

/** Calls a lazily loaded handler with a command's arguments, then all its options. */
function lazily(
  load: () => Promise<(...args: never[]) => Promise<void>>,
): (this: Command) => Promise<void> {
  return async function () {
    const handler = (await load()) as (...args: unknown[]) => Promise<void>
    await handler(...this.processedArgs, this.optsWithGlobals())
  }
}

function addRunCommands(program: Command): void {
  const runs = (): Promise<typeof import('./commands/execute')> => import('./commands/execute')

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
    lazily(async () => (await import('./commands/demo')).demo),
  )
}

function addResultCommands(program: Command): void {
  const results = (): Promise<typeof import('./commands/results')> => import('./commands/results')

  add(program, 'runs', 'list runs, newest first', 'trialgate runs --limit 5')
    .option('--limit <n>', 'list at most this many', positiveNumber)
    .option('--archived', 'list the archived runs instead')
    .action(lazily(async () => (await results()).runs))

  add(
    program,
    'show',
    "check a run's evidence, and show its result",
    'trialgate show run_0a1b2c3d4e5f --json',
  )
    .argument(...RUN)
    .action(lazily(async () => (await results()).show))

  add(
    program,
    'export',
    'print a run as a file',
    'trialgate export run_0a1b2c3d4e5f --format md > report.md',
  )
    .argument(...RUN)
    .addOption(
      new Option('--format <format>', 'the kind of file')
        .choices(['jsonl', 'csv', 'junit', 'md'])
        .default('jsonl'),
    )
    .option('--dashboard-url <url>', 'where links lead (default: where the dashboard last served)')
    .action(lazily(async () => (await results()).exportFile))

  add(program, 'stop', 'stop a run, whichever process has it', 'trialgate stop run_0a1b2c3d4e5f')
    .argument(...RUN)
    .action(lazily(async () => (await results()).stop))

  add(program, 'archive', 'hide a run from the lists', 'trialgate archive run_0a1b2c3d4e5f')
    .argument(...RUN)
    .option('--undo', 'bring it back')
    .action(lazily(async () => (await results()).archive))
}

function addSetUpCommands(program: Command): void {
  const admin = (): Promise<typeof import('./commands/admin')> => import('./commands/admin')

  add(program, 'init', 'write a starter suite and agent', 'trialgate init evals')
    .argument('[folder]', 'where to write them', '.')
    .action(lazily(async () => (await import('./commands/init')).init))

  add(
    program,
    'serve',
    'serve the dashboard, and work on its runs',
    'trialgate serve --port 3000 --demo',
  )
    .addOption(
      new Option('--port <n>', 'the port; 0 picks a free one')
        .argParser(wholeNumber)
        .env('PORT')
        .default(3000),
    )
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--public-url <url>', 'the address that people use, when behind a proxy')
    .option('--demo', 'run the demo, if this is the first start')
    .action(lazily(async () => (await import('./commands/serve')).serve))

  add(
    program,
    'allow',
    'let models be called at one more origin',
    'trialgate allow http://127.0.0.1:11434',
  )
    .argument('<origin>', 'a scheme, a host and a port')
    .option('--undo', 'take it off the allowlist')
    .action(lazily(async () => (await admin()).allow))

  const user = add(
    program,
    'user',
    'manage who can sign in',
    'trialgate user add name@example.com --role admin',
  )

  add(user, 'add', 'add a person', 'trialgate user add name@example.com --role researcher')
    .argument('<email>', 'their address')
    .requiredOption(
      '--role <role>',
      'admin, researcher or reviewer; repeat it for several',
      collect,
    )
    .option('--domain <domain>', 'a domain that they review; repeat it for several', collect)
    .action(lazily(async () => (await admin()).userAdd))

  add(
    user,
    'link',
    'print a link that signs a person in, once',
    'trialgate user link name@example.com',
  )
    .argument('<email>', 'their address')
    .action(lazily(async () => (await admin()).userLink))

  program
    .command('child', { hidden: true })
    .argument('<role>')
    .action(lazily(async () => (await import('./commands/child')).child))
}

export function createProgram(): Command {
  const program = new Command('trialgate')
    .description('Tells you whether an AI agent may ship, and on what evidence.')
    .version(version)
    .option('--json', 'print one JSON value on standard output')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeErr: (text) => log(text.trimEnd()) })
    .showHelpAfterError('Add --help for the usage.')
    .addHelpText(
      'after',
      '\nExample:\n  trialgate init && trialgate run suite.yaml --agent agent.yaml',
    )
    .exitOverride()

  addRunCommands(program)
  addResultCommands(program)
  addSetUpCommands(program)
  return program
}
