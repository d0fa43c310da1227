import * as z from 'zod'
import { prepareSuite } from '@/lib/db/catalog'
import { uploadSource } from '@/lib/files/file-source'
import { readSuite } from '@/lib/files/read-suite'
import { pathField, uploadField } from './inputs'
import { defineOperation } from './operation'
import { audited, register, serverFile } from './sources'

/** Stores a version of a suite. Registering the same content again changes nothing. */
export const registerSuite = defineOperation({
  permission: 'register',
  input: z.union([
    pathField.extend({ bundled: z.boolean().default(false) }),
    z.object({ file: uploadField, casesFile: uploadField.optional() }),
  ]),

  async handler(context, input) {
    const source =
      'path' in input
        ? serverFile(context, input.path)
        : uploadSource(input.file, input.casesFile ? [input.casesFile] : [])

    const prepared = prepareSuite(await readSuite(source), {
      createdBy: context.actor.name,
      bundled: 'bundled' in input && input.bundled,
    })
    return register(context, audited('suite', prepared))
  },
})
