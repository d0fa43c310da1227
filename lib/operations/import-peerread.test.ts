import { mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { loadCases } from '@/lib/db/catalog'
import { install } from '@/test/support/installation'
import { importPeerRead } from './import-peerread'

const PDF = `%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<</Length 41>>stream
BT /F 12 Tf 9 9 Td (From the PDF.) Tj ET
endstream endobj
trailer<</Root 1 0 R>>`

const iclrEntries = [
  { comments: 'Good.', RECOMMENDATION: 10, REVIEWER_CONFIDENCE: 4 },
  { comments: 'A question.' },
  { comments: 'Accept.', RECOMMENDATION: 9, IS_META_REVIEW: true },
]
const FILES: Record<string, object | string> = {
  'acl_2017/dev/reviews/1.json': {
    id: 1,
    title: 'One',
    reviews: [
      {
        comments: 'Fine.',
        IMPACT: '3',
        CLARITY: 4,
        SUBSTANCE: 'n/a',
        PRESENTATION_FORMAT: 'Oral Presentation',
      },
    ],
  },
  'acl_2017/dev/parsed_pdfs/1.pdf.json': {
    metadata: {
      abstractText: 'Short.',
      sections: [
        { heading: null, text: '1 000\n011\n012' },
        { heading: 'Method', text: 'We use\n013\n12 layers.' },
      ],
    },
  },
  'acl_2017/dev/reviews/2.json': { id: '2', title: 'Two', abstract: 'Brief.', reviews: [] },
  'acl_2017/dev/pdfs/2.pdf': PDF,
  'acl_2017/dev/reviews/3.json': '{"title": "Cut',
  'iclr_2017/dev/reviews/1.json': {
    id: '1',
    title: 'Other',
    abstract: 'Alone.',
    reviews: [...iclrEntries, ...iclrEntries],
  },
}

const textOf = (content: object | string) =>
  typeof content === 'string' ? content : JSON.stringify(content)

async function expectWholeSuite(site: Awaited<ReturnType<typeof install>>, source: object) {
  const { suite, warnings } = await importPeerRead(site.context, {
    sections: ['acl_2017', 'iclr_2017'],
    ...source,
  })
  const row = await site.database.read.suite.findUniqueOrThrow({ where: { id: suite?.id } })

  expect(
    (await loadCases(site.database.read, row)).map(({ paper, reviews }) => ({ ...paper, reviews })),
  ).toEqual([
    {
      id: 'acl_2017/1',
      title: 'One',
      abstract: 'Short.',
      source: 'parsed',
      text: 'Method\n\nWe use\n12 layers.',
      reviews: [{ comments: 'Fine.', ratings: { impact: 3, clarity: 4 }, presentation: 'oral' }],
    },
    {
      id: 'acl_2017/2',
      title: 'Two',
      abstract: 'Brief.',
      source: 'pdf',
      text: 'From the PDF.',
      reviews: [],
    },
    {
      id: 'iclr_2017/1',
      title: 'Other',
      abstract: 'Alone.',
      reviews: [{ comments: 'Good.', ratings: { recommendation: 5, confidence: 4 } }],
    },
  ])
  expect(warnings).toEqual([
    expect.stringContaining('SUBSTANCE'),
    expect.stringContaining('3.json'),
  ])
}

test('a local copy becomes a suite', async () => {
  const site = await install()
  for (const [name, content] of Object.entries(FILES)) {
    const file = path.join(site.folder, 'data', name)
    mkdirSync(path.dirname(file), { recursive: true })
    writeFileSync(file, textOf(content))
  }

  await expectWholeSuite(site, { path: site.folder })
  await expect(
    importPeerRead(site.context, { sections: ['conll_2016'], path: site.folder }),
  ).rejects.toThrow(/No paper was found/)
})

test('a download that broke off goes on without fetching a file twice', async () => {
  const site = await install()
  vi.stubEnv('TRIALGATE_HOME', site.location.home)
  onTestFinished(() => void vi.unstubAllEnvs())

  let broken = true
  const served: string[] = []
  const server = await site.model(({ url }) => {
    const wanted = url.replace(/^.*data\//, '')
    const names = Object.keys(FILES).filter((name) => path.dirname(name) === wanted)
    const content =
      names.length > 0
        ? { tree: names.map((name) => ({ path: path.basename(name) })) }
        : FILES[wanted]

    if (content === undefined) return { status: 404, text: '' }
    if (broken && wanted.endsWith('2.pdf')) return { status: 503, text: '' }
    served.push(wanted)
    return { text: textOf(content) }
  })

  await expect(expectWholeSuite(site, { mirror: server.origin })).rejects.toThrow(/status 503/)
  broken = false
  await expectWholeSuite(site, { mirror: server.origin })
  expect(served).toEqual([...new Set(served)])
})
