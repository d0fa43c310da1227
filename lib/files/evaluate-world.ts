import { createRequire, isBuiltin } from 'node:module'
import path from 'node:path'
import { compileFunction } from 'node:vm'
import { createJiti } from 'jiti/static'
import * as published from '@/lib/suites/define-world'

/** Gives a module's text by its path from the entry's folder, or null when there is no such file. */
export type ReadModule = (file: string) => Promise<string | null>

type Module = { exports: Record<string, unknown> }

const PACKAGES = new Map<string, unknown>([
  ['trialgate', published],
  ['zod', { ...published.z, z: published.z, default: published.z }],
])

/** The files that an import may mean. TypeScript lets "./shop.js" stand for shop.ts. */
function candidatesFor(specifier: string, importer: string): string[] {
  const file = path.posix.join(path.posix.dirname(importer), specifier)
  if (/\.(?:m?[jt]s|json)$/.test(file)) return [...new Set([file, file.replace(/js$/, 'ts')])]
  return [`${file}.ts`, `${file}.js`, `${file}/index.ts`]
}

function packageNamed(specifier: string): unknown {
  if (isBuiltin(specifier)) return createRequire(process.execPath)(specifier)
  if (PACKAGES.has(specifier)) return PACKAGES.get(specifier)

  throw new Error(
    `It imports the package "${specifier}", whose code cannot be hashed into the suite. A world ` +
      "imports trialgate, zod, Node's modules and files of its own. Serve other tools over MCP.",
  )
}

/**
 * Runs a world file and what it imports, and gives its default export. All code comes from `read`,
 * never from Node's own loader, so the caller knows exactly what ran.
 */
export async function evaluateWorld(entry: string, read: ReadModule): Promise<unknown> {
  const compiler = createJiti(process.execPath, { fsCache: false, moduleCache: false })
  const modules = new Map<string, Module>()

  async function run(file: string, source: string, module: Module): Promise<void> {
    if (file.endsWith('.json')) {
      module.exports = { __esModule: true, default: JSON.parse(source) }
      return
    }

    const code = compiler.transform({
      source,
      filename: file,
      ts: true,
      async: true,
      retainLines: true,
    })
    const body = `return (async () => {${code}\n})()`
    await compileFunction(body, ['module', 'exports', 'jitiImport'], { filename: file })(
      module,
      module.exports,
      async (specifier: string) =>
        specifier.startsWith('.') ? load(candidatesFor(specifier, file)) : packageNamed(specifier),
    )
  }

  async function load(candidates: readonly string[]): Promise<Module['exports']> {
    for (const file of candidates) {
      const known = modules.get(file)
      if (known) return known.exports

      const source = await read(file)
      if (source === null) continue

      const module: Module = { exports: {} }
      modules.set(file, module)
      await run(file, source, module)

      // This is how the compiler reports a syntax error.
      const problem = module.exports.__JITI_ERROR__ as { line: number; message: string } | undefined
      if (problem)
        throw new Error(
          `There is a syntax error in ${file}, line ${problem.line}: ${problem.message}`,
        )
      return module.exports
    }

    throw new Error(`There is no file ${candidates[0]}. Import files at the top of a module.`)
  }

  return (await load([entry])).default
}
