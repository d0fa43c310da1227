'use client'

import { Upload } from 'lucide-react'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { type Action, useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Popover } from '@/components/ui/popover'
import { Problem } from '@/components/ui/problem'
import { describeOversize, LIMITS } from '@/lib/common/limits'
import type { Kind } from './catalog-table'

export type UploadAction = Action<FormData, { id: string }>

export function UploadForm({ kind, upload }: { kind: Kind; upload: UploadAction }): ReactNode {
  const router = useRouter()

  const send: UploadAction = async (form) => {
    const chosen = new FormData()

    for (const [field, file] of form) {
      if (!(file instanceof File) || file.name === '') continue
      if (file.size > LIMITS.fileBytes) return { error: describeOversize(file.name) }
      chosen.set(field, file)
    }
    return upload(chosen)
  }
  const uploading = useAction(send, ({ id }) => router.push(`/${kind}s/${id}`))

  return (
    <Popover label="Upload" icon={Upload} variant={kind === 'suite' ? 'primary' : undefined}>
      <div className="w-[26rem] max-w-full p-3">
        <Form onSubmit={(_, form) => uploading.mutate(form)}>
          <Input
            label={kind === 'suite' ? 'Suite file' : 'Agent file'}
            name="file"
            type="file"
            accept=".yaml,.yml,.json"
            required
            hint="YAML or JSON."
          />
          {kind === 'suite' && (
            <Input
              label="Cases file or world file"
              name="casesFile"
              type="file"
              accept=".yaml,.yml,.json,.jsonl,.csv,.tsv,.ts,.mts,.js,.mjs"
              hint="Only if the suite names one."
            />
          )}
          <Problem error={uploading.error} />
          <Button type="submit" variant="primary" disabled={uploading.isPending}>
            Add the {kind}
          </Button>
        </Form>
      </div>
    </Popover>
  )
}
