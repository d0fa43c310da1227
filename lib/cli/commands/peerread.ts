import path from 'node:path'
import { withLocalContext } from '@/lib/cli/local-context'
import { type OutputOptions, present } from '@/lib/cli/output'
import { counted, formatReference } from '@/lib/common/format'
import { log } from '@/lib/common/log'
import { terminalSafe } from '@/lib/common/terminal'
import { importPeerRead } from '@/lib/operations/import-peerread'
import type { InputOf } from '@/lib/operations/operation'

type Input = InputOf<typeof importPeerRead>
type Options = OutputOptions &
  Pick<Input, 'limit' | 'name' | 'mirror'> & {
    split?: Input['splits']
    from?: string
    suiteVersion?: string
  }

export function peerread(sections: Input['sections'], options: Options): Promise<void> {
  const { split: splits, limit, name, suiteVersion: version, from, mirror } = options
  const input = { sections, splits, limit, name, version, mirror, path: from && path.resolve(from) }

  return withLocalContext(async (context) => {
    let step = await importPeerRead(context, input)
    while (!step.suite) {
      log(`Downloaded ${step.done} of ${counted(step.total, 'paper')}.`)
      step = await importPeerRead(context, input)
    }

    present(options, { suite: step.suite, warnings: step.warnings }, ({ suite, warnings }) =>
      [
        ...warnings.map((warning) => terminalSafe(warning)),
        `${formatReference(suite)} has ${counted(suite.papers, 'paper')}: ` +
          `${suite.withoutReviews} without reviews, and ${suite.abstractOnly} with only an abstract.`,
        `Next: trialgate run ${formatReference(suite)} --agent review-team`,
      ].join('\n'),
    )
  })
}
