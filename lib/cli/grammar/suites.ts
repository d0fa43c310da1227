import type { Command } from 'commander'
import { DEFAULT_PAPERS_PER_SECTION, PEERREAD_SECTIONS } from '@/lib/suites/peerread'
import { add, collect, lazily, positiveNumber, SUITE } from './building-blocks'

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

  add(
    program,
    'peerread',
    'make a suite of papers and reviews from PeerRead',
    'trialgate peerread acl_2017 conll_2016 --split dev',
  )
    .argument('<sections...>', PEERREAD_SECTIONS.join(', '))
    .option('--split <split>', 'train, dev or test; repeatable (default: all)', collect)
    .option(
      '--limit <n>',
      `the most papers from each section (default: ${DEFAULT_PAPERS_PER_SECTION})`,
      positiveNumber,
    )
    .option('--from <folder>', 'read a local copy, and download nothing')
    .option('--mirror <url>', 'download from this server in place of GitHub')
    .option('--name <name>', "the suite's name (default: peerread)")
    .option('--suite-version <version>', "the suite's version (default: a draft)")
    .action(lazily(async () => (await import('@/lib/cli/commands/peerread')).peerread))
}
