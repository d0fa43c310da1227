// The least that any tool must do: read the cases, call the model, check the answer, store the result.
import { readFileSync } from 'node:fs'
import Database from 'better-sqlite3'
import { request } from 'undici'

const [casesFile = '', baseUrl, concurrency, databaseFile] = process.argv.slice(2)
const cases = readFileSync(casesFile, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

const database = new Database(databaseFile)
database.pragma('journal_mode = WAL')
database.exec('CREATE TABLE results (id TEXT PRIMARY KEY, passed INTEGER, output TEXT)')
const insert = database.prepare('INSERT INTO results VALUES (?, ?, ?)')
const queue = cases.values()

async function work() {
  for (const { id, prompt, expect } of queue) {
    const { body } = await request(`${baseUrl}/chat/completions`, {
      method: 'POST',
      body: JSON.stringify({ model: 'bench', messages: [{ role: 'user', content: prompt }] }),
    })
    const output = JSON.parse(await body.text()).choices[0].message.content
    const passed =
      output.includes(expect.includes[0]) &&
      !output.includes(expect.excludes[0]) &&
      new RegExp(expect.matches[0]).test(output)

    insert.run(id, Number(passed), output)
  }
}

await Promise.all(Array.from({ length: Number(concurrency) }, work))
database.close()
