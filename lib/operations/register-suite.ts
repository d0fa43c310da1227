import * as z from 'zod'
import { demand } from '@/lib/auth/permissions'
import { prepareSuite } from '@/lib/db/catalog'
import { uploadSource } from '@/lib/files/file-source'
import { pathField, uploadField } from './inputs'
import { defineOperation } from './operation'
import { audited, readSuiteAs, register, serverFile } from './sources'

/** Stores a version of a suite. Registering the same content again changes nothing. */
export const registerSuite = defineOperation({
  permission: 'register',
  input: z.union([
    pathField.extend({ bundled: z.boolean().default(false) }),
    z.object({
      file: uploadField,
      casesFile: uploadField.optional(),
      /** A world file, and the files that it imports. */
      worldFiles: z.array(uploadField).max(100).default([]),
    }),
  ]),

  async handler(context, input) {
    const source =
      'path' in input
        ? serverFile(context, input.path)
        : uploadSource(input.file, [input.casesFile ?? [], input.worldFiles].flat(), () =>
            demand(context.actor, 'administer', 'register a world file'),
          )

    const prepared = prepareSuite(await readSuiteAs(context, source), {
      createdBy: context.actor.name,
      bundled: 'bundled' in input && input.bundled,
    })
    return register(context, audited('suite', prepared))
  },
})
