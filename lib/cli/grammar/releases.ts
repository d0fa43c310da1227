import { type Command, Option } from 'commander'
import { RELEASE_STATES } from '@/lib/gate/release-state'
import { add, collect, lazily, positiveNumber, RUN } from './building-blocks'

const RELEASE = ['<release>', 'a release id'] as const

const releases = (): Promise<typeof import('@/lib/cli/commands/releases')> =>
  import('@/lib/cli/commands/releases')
const rules = (): Promise<typeof import('@/lib/cli/commands/review-rules')> =>
  import('@/lib/cli/commands/review-rules')

function addRuleCommands(release: Command): void {
  add(release, 'rules', 'show who must review what', 'trialgate release rules').action(
    lazily(async () => (await rules()).show),
  )

  add(
    release,
    'domain',
    'set how many reviews a domain demands',
    'trialgate release domain billing --reviews 2',
  )
    .argument('<domain>', 'a domain')
    .requiredOption('--reviews <n>', 'each by another person', positiveNumber)
    .action(lazily(async () => (await rules()).domain))

  add(
    release,
    'defaults',
    'set who reviews the domains that have no reviewer',
    'trialgate release defaults reviewer@example.com',
  )
    .argument('<emails...>', 'all the default reviewers, or "none"')
    .action(lazily(async () => (await rules()).defaults))

  add(
    release,
    'require',
    'set the mandatory domains and suites of an agent name',
    'trialgate release require support-bot --domain privacy --suite refunds',
  )
    .argument('<agent>', 'an agent name')
    .option('--domain <domain>', 'always gets a seat (repeatable)', collect)
    .option('--suite <suite>', 'must be run, as name[@version] (repeatable)', collect)
    .option('--none', 'make nothing mandatory')
    .action(lazily(async () => (await rules()).mandate))

  add(
    release,
    'assign',
    'give a seat that nobody can fill to a reviewer',
    'trialgate release assign rel_0a1b2c3d4e5f billing reviewer@example.com',
  )
    .argument(...RELEASE)
    .argument('<domain>', "the seat's domain")
    .argument('<email>', 'a reviewer')
    .action(lazily(async () => (await releases()).assign))

  add(
    release,
    'webhook',
    'announce requests and verdicts to a Slack-compatible URL',
    'trialgate release webhook "$SLACK_WEBHOOK_URL"',
  )
    .argument('<url>', 'a URL whose origin is on the allowlist, or "none"')
    .action(lazily(async () => (await rules()).webhook))
}

export function addReleaseCommands(program: Command): void {
  const release = add(
    program,
    'release',
    'put a run before its reviewers',
    'trialgate release open run_0a1b2c3d4e5f',
  )

  add(
    release,
    'open',
    "open a release on a run, or the open one's next attempt",
    'trialgate release open run_0a1b2c3d4e5f --note "Fixes the refund case"',
  )
    .argument(...RUN)
    .option('--note <text>', 'what the reviewers should know')
    .action(lazily(async () => (await releases()).open))

  add(
    release,
    'status',
    "check a release's evidence, and exit 0 only when it is ready",
    'trialgate release status rel_0a1b2c3d4e5f --run run_0a1b2c3d4e5f',
  )
    .argument(...RELEASE)
    .option('--run <run>', 'fail if another run has replaced this one')
    .action(lazily(async () => (await releases()).status))

  add(release, 'list', 'list releases, newest first', 'trialgate release list --state ready')
    .addOption(new Option('--state <state>', 'only in this state').choices(RELEASE_STATES))
    .option('--domain <domain>', 'only with a seat for this domain')
    .option('--agent <name>', 'only of this agent name')
    .option('--limit <n>', 'list at most this many', positiveNumber)
    .action(lazily(async () => (await releases()).list))

  add(release, 'health', 'count reviews given and missing', 'trialgate release health').action(
    lazily(async () => (await releases()).health),
  )

  add(
    release,
    'attest',
    'print the signed attestation of a ready release',
    'trialgate release attest rel_0a1b2c3d4e5f > attestation.json',
  )
    .argument(...RELEASE)
    .action(lazily(async () => (await releases()).attest))

  add(
    release,
    'key',
    'print the public key for attestations',
    'trialgate release key > trialgate.pub',
  ).action(lazily(async () => (await releases()).key))

  addRuleCommands(release)

  add(
    program,
    'verify',
    'check an attestation offline',
    'trialgate verify attestation.json --key trialgate.pub --agent agent.yaml',
  )
    .argument('<attestation>', 'a file from "release attest"')
    .requiredOption('--key <file>', 'the public key from "release key"')
    .option('--agent <agent>', 'the agent file or name@version that it must be about')
    .action(lazily(async () => (await import('@/lib/cli/commands/verify')).verify))
}
