'use client'

import { Download } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { ButtonLink } from '@/components/ui/button'
import { Choices } from '@/components/ui/choices'
import { Dialog } from '@/components/ui/dialog'
import { Input } from '@/components/ui/field'
import { FoldedText } from '@/components/ui/folded-text'
import { Form } from '@/components/ui/form'
import { Submit } from '@/components/ui/submit'
import { counted } from '@/lib/common/format'
import type { importPeerRead } from '@/lib/operations/import-peerread'
import type { InputOf } from '@/lib/operations/operation'
import {
  DEFAULT_PAPERS_PER_SECTION,
  PEERREAD_SECTIONS,
  PEERREAD_SPLITS,
} from '@/lib/suites/peerread'

type Props = { step: ActionOf<typeof importPeerRead>; mayReadServer: boolean }
type Request = InputOf<typeof importPeerRead>

function ImportForm({ step, mayReadServer }: Props): ReactNode {
  const [progress, setProgress] = useState<{ done: number; total: number }>()
  const importing = useAction(step, setProgress)

  // A callback of `mutate` is dropped with the form, so closing it pauses the download.
  const advance = (request: Request): void =>
    importing.mutate(request, { onSuccess: ({ suite }) => suite ?? advance(request) })

  if (importing.data?.suite) {
    const { suite, warnings } = importing.data
    return (
      <div className="flex flex-col gap-3">
        <p>
          {suite.name} has {counted(suite.papers, 'paper')}: {suite.withoutReviews} without reviews,
          and {suite.abstractOnly} with only an abstract.
        </p>
        {warnings.length > 0 && <FoldedText text={warnings.join('\n')} code lines={6} />}
        <ButtonLink href={`/suites/${suite.id}`} variant="primary">
          Open the suite
        </ButtonLink>
      </div>
    )
  }

  return (
    <Form
      onSubmit={(values, form) =>
        advance({
          sections: form.getAll('sections') as Request['sections'],
          splits: form.getAll('splits') as Request['splits'],
          limit: Number(values('limit')),
          name: values('name'),
          path: values('path').trim() || undefined,
          mirror: values('mirror').trim() || undefined,
        })
      }
    >
      <Choices
        label="Sections"
        name="sections"
        options={PEERREAD_SECTIONS}
        chosen={['acl_2017']}
        hint="The arXiv sections have no reviews. PeerRead states no licence."
      />
      <Choices label="Splits" name="splits" options={PEERREAD_SPLITS} chosen={PEERREAD_SPLITS} />
      <div className="grid grid-cols-2 gap-4">
        <Input label="Suite name" name="name" required defaultValue="peerread" />
        <Input
          label="Most papers a section"
          name="limit"
          type="number"
          min={1}
          required
          defaultValue={DEFAULT_PAPERS_PER_SECTION}
        />
        <Input label="Mirror" name="mirror" hint="Optional, in place of GitHub." />
        {mayReadServer && (
          <Input label="Local copy" name="path" hint="Optional: a folder on the server." />
        )}
      </div>

      {progress && (
        <label className="flex flex-col gap-1 text-xs text-muted tabular-nums">
          {progress.done} of {counted(progress.total, 'paper')}. Closing this pauses the download.
          <progress className="w-full accent-accent" value={progress.done} max={progress.total} />
        </label>
      )}
      <Submit of={importing}>{importing.isPending ? 'Importing…' : 'Make the suite'}</Submit>
    </Form>
  )
}

export function PeerReadForm(props: Props): ReactNode {
  return (
    <Dialog label="Import PeerRead" title="Make a suite from PeerRead" icon={Download}>
      {() => <ImportForm {...props} />}
    </Dialog>
  )
}
