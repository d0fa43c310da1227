import type { Command } from 'commander'
import { add, collect, lazily } from './building-blocks'

export function addAdminCommands(program: Command): void {
  const admin = (): Promise<typeof import('@/lib/cli/commands/admin')> =>
    import('@/lib/cli/commands/admin')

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
}
