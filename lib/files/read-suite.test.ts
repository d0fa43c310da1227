import { stringify } from 'csv-stringify/sync'
import fc from 'fast-check'
import { dump } from 'js-yaml'
import { describe, expect, test } from 'vitest'
import { LIMITS } from '@/lib/common/limits'
import { identify } from '@/lib/suites/identity'
import { uploadSource } from './file-source'
import { readSuite } from './read-suite'

const upload = (name: string, content: string | Buffer) => ({ name, bytes: Buffer.from(content) })
const read = (text: string | Buffer) => readSuite(uploadSource(upload('suite.yaml', text), []))

async function casesIn(name: string, content: string | Buffer) {
  const suite = upload('suite.yaml', `name: s\ncases: data/${name}`)
  return (await readSuite(uploadSource(suite, [upload(name, content)]))).cases
}

const CASES = [
  {
    id: '7',
    prompt: 'Où est "ORD-1", please?',
    domain: 'billing',
    expect: { includes: ['42'], matches: ['\\d+; or|so'] },
  },
  { id: 'b', prompt: 'Two\nlines', expect: { includes: ['one', 'two'], excludes: ['1.50'] } },
]
const ROWS = [
  ['id', 'prompt', 'domain', 'includes', 'excludes', 'matches'],
  ['7', 'Où est "ORD-1", please?', 'billing', '42', '', '\\d+; or|so'],
  ['b', 'Two\nlines', '', 'one\ntwo', '1.50', ''],
]
const [HEADER = [], ...BODY] = ROWS

test.each([
  ['cases.yaml', dump(CASES)],
  ['cases.yml', dump({ cases: CASES })],
  ['cases.json', `\ufeff${JSON.stringify(CASES, null, '\t')}`],
  ['cases.jsonl', CASES.map((testCase) => JSON.stringify(testCase)).join('\r\n\r\n')],
  ['cases.csv', stringify(ROWS)],
  ['semicolons.CSV', stringify(ROWS, { delimiter: ';', bom: true }).replaceAll('\n', '\r\n')],
  ['tabs.csv', stringify(ROWS, { delimiter: '\t' })],
  ['quoted.csv', stringify(ROWS, { quoted: true, quoted_empty: true })],
  ['hint.csv', `sep=;\n${stringify(ROWS, { delimiter: ';' })}`],
  [
    'titled.csv',
    stringify([
      ['Prompt'],
      ['Our "cases", v2'],
      [],
      HEADER.map((name) => ` ${name.toUpperCase()} `),
      [],
      ...BODY,
      ['', '', ''],
    ]),
  ],
  ['margins.csv', stringify(ROWS.map((row) => ['', ...row, '']))],
])('%s gives the same cases', async (name, content) => {
  expect(await casesIn(name, content)).toEqual(CASES)
})

test('any table survives being saved with any separator', async () => {
  const cell = fc.stringMatching(/^[a-zé,;|"'=#][a-zé,;|"' \t]{0,12}[a-z,;"]$/)

  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(cell, cell), { minLength: 1 }),
      fc.constantFrom(',', ';', '\t', '|'),
      async (rows, delimiter) => {
        const cases = await casesIn(
          'cases.csv',
          stringify([['prompt', 'includes'], ...rows], { delimiter }),
        )
        expect(
          cases.map(({ prompt, expect: { includes } }) => [prompt, ...(includes ?? [])]),
        ).toEqual(rows)
      },
    ),
  )
})

test('numbers and booleans are read as the text that was typed', async () => {
  const suite = await read(`
name: 2024
version: 1.10
budget: { costUsd: 0.50 }
world:
  tools: [{ name: find, returns: { zip: 02134, tracking: 9400111899223197428490, total: 1.50, 007: True } }]
cases:
  - { id: 007, prompt: 1e3, expect: { includes: [42, 1.50, True, no, 2024-01-02], excludes: 0x10 } }`)

  expect(suite).toMatchObject({ name: '2024', version: '1.10', budget: { costUsd: 0.5 } })
  expect(suite.world?.tools[0]?.returns).toEqual({
    zip: '02134',
    tracking: '9400111899223197428490',
    total: 1.5,
    '007': true,
  })
  expect(suite.cases).toEqual([
    {
      id: '007',
      prompt: '1e3',
      expect: { includes: ['42', '1.50', 'True', 'no', '2024-01-02'], excludes: ['0x10'] },
    },
  ])
})

test('the content hash ignores layout, name and version, and nothing else', async () => {
  const hashOf = async (text: string) => identify(await read(text)).contentHash
  const original = await hashOf(
    'name: a\ncases:\n  - prompt: Hi\n    expect: &shared { includes: [x] }',
  )

  expect(
    await hashOf('{"cases":[{"expect":{"includes":"x"},"prompt":"Hi"}],"version":"2","name":"b"}'),
  ).toBe(original)
  expect(await hashOf('name: a\ncases: [{ prompt: Hi, expect: { includes: [y] } }]')).not.toBe(
    original,
  )
})

describe('bad input names the file, the place and the fix', () => {
  const head =
    'name: s\nworld:\n  tools: [{ name: find }, { name: pay, privileged: true }]\ncases:\n  - prompt: Hi\n    expect: { includes: [a] }\n'

  test.each([
    [
      `${head}  - prompt: Hi\n    expect:\n      include: [a]`,
      'suite.yaml, line 9, at cases[1].expect.include: Unknown key "include". Did you mean "includes"?',
    ],
    [`${head}repaets: 2`, 'line 7, at repaets: Unknown key "repaets". Did you mean "repeats"?'],
    [`${head}  - prompt: Hi`, 'line 7, at cases[1]: The case "case-2" has no expectation'],
    [`${head}  - prompt: Hi\n    expect: { includes: [] }`, 'has no expectation'],
    [
      `${head}  - prompt: Hi\n    expect: { includes: [' '] }`,
      'line 8, at cases[1].expect.includes[0]: It is empty',
    ],
    [`${head}  - expect: { includes: [a] }`, 'line 7, at cases[1].prompt: It is missing'],
    [
      `${head}  - { id: case-1, prompt: Hi, expect: { tools: [] } }`,
      'The id "case-1" is used twice',
    ],
    [
      `${head}  - { prompt: Hi, expect: { matches: ['(a'] } }`,
      'at cases[1].expect.matches[0]: Invalid regular expression',
    ],
    [
      `${head}  - { prompt: Hi, expect: { tools: [{ name: fnd }] } }`,
      'not declared under world.tools. Did you mean "find"?',
    ],
    [`${head}  - { prompt: Hi, expect: { tools: [{ name: pay }] } }`, 'both expected and denied'],
    [`${head}gate: { passRate: 90 }`, 'Write a share from 0 to 1'],
    [`${head}name: again`, 'line 7: This cannot be parsed: duplicated mapping key'],
    [
      head.replace('{ name: find }', '{ name: find, parameters: { type: object, required: id } }'),
      'line 3, at world.tools[0].parameters: This is not a valid JSON Schema',
    ],
    ['name: s\ncases: []', 'There are no cases'],
    [`\`\`\`yaml\n${head}\`\`\``, 'Remove the ``` lines'],
    [head.replace('name: s', 'name:\u00a0s'), 'no-break spaces'],
    ['# nothing', 'suite.yaml: The file is empty.'],
    [Buffer.from('name: café', 'latin1'), 'suite.yaml: This is not UTF-8 text. Save it again'],
    [Buffer.from('\ufeffname: s', 'utf16le'), 'suite.yaml: This is not UTF-8 text. Save it again'],
  ])('suite %#', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message)
  })

  test.each([
    [
      'a.csv',
      'prompt,inclueds\nHi,a',
      'a.csv, line 1: Unknown column "inclueds". Did you mean "includes"?',
    ],
    [
      'a.csv',
      'Title\nprompt,includes\n"Two\nlines",a\n\nHi, you,a',
      'a.csv, line 6: Cell 3 of this row is under no column',
    ],
    [
      'a.csv',
      'prompt,includes\nHi,a\n"Open,a\nHi,b',
      'a.csv, line 3: The quotes in this row do not pair up',
    ],
    [
      'a.csv',
      'prompt,includes\n"Open,a\n"Next",b',
      'a.csv, line 2: The quotes in this row do not pair up',
    ],
    ['a.csv', 'prompt,matches\nHi,(', 'a.csv, line 2, column matches: Invalid regular expression'],
    ['a.csv', 'Hi,a', 'a.csv: No header row was found'],
    [
      'a.jsonl',
      '{"prompt":"Hi","expect":{"tools":[]}}\n\n{"promt":"Hi"}',
      'a.jsonl, line 3, at promt: Unknown key',
    ],
    [
      'a.jsonl',
      '{"prompt":"Hi","expect":{"tools":[]}}\n{"prompt":"Hi',
      'a.jsonl, line 2: This cannot be parsed',
    ],
    ['a.xlsx', '', 'Cases are read from a .yaml, .json, .jsonl or .csv file'],
  ])('cases %#', async (name, text, message) => {
    await expect(casesIn(name, text)).rejects.toThrow(message)
  })
})

test('input past a limit is refused', async () => {
  const levels = Array.from(
    { length: 30 },
    (_, level) => `  l${level + 1}: &l${level + 1} [*l${level}, *l${level}]`,
  )
  const hugeResult = {
    name: 's',
    world: { tools: [{ name: 'a', returns: 'x'.repeat(LIMITS.toolResultBytes) }] },
    cases: [],
  }

  await expect(casesIn('a.jsonl', '{}\n'.repeat(100_001))).rejects.toThrow('at most 100,000 cases')
  await expect(casesIn('a.csv', `prompt\n${'a\n'.repeat(100_001)}`)).rejects.toThrow(
    'at most 100,000 cases',
  )
  await expect(read(Buffer.alloc(LIMITS.fileBytes + 1, 'a'))).rejects.toThrow('at most 64 MB')
  await expect(read(JSON.stringify(hugeResult))).rejects.toThrow('at most 8 MB')
  await expect(read(`bomb:\n  l0: &l0 text\n${levels.join('\n')}`)).rejects.toThrow(
    'aliases expand to more than 64 MB',
  )
})
