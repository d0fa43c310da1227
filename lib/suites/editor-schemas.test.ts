import { readFileSync } from 'node:fs'
import Ajv from 'ajv/dist/2020.js'
import { load } from 'js-yaml'
import { expect, test } from 'vitest'
import * as z from 'zod'
import { agentFileSchema } from './agent-schema'
import { suiteFileSchema } from './suite-schema'

// After changing a file format, write the schemas again with: npm test -- editor-schemas --update

test.each([
  ['suite', suiteFileSchema, 'suites/starter/suite.yaml'],
  ['agent', agentFileSchema, 'suites/starter/model-agent.yaml'],
])(
  'schemas/%s.schema.json is current, and checks a file as Trialgate does',
  async (name, schema, sample) => {
    const published = { title: `Trialgate ${name}`, ...z.toJSONSchema(schema) }
    const fits = new Ajv({ strict: false }).compile(published)
    const content = load(readFileSync(sample, 'utf8')) as object

    expect([fits(content), fits({ ...content, unknown: 1 }), fits({ name: 'alone' })]).toEqual([
      true,
      false,
      false,
    ])
    await expect(`${JSON.stringify(published, null, 2)}\n`).toMatchFileSnapshot(
      `../../schemas/${name}.schema.json`,
    )
  },
)
