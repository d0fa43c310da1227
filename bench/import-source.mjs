import { build } from 'esbuild'
import { fromRoot, ROOT } from '../scripts/project.mjs'

/** Bundles a TypeScript module of the project, which Node 20 cannot load as it is, and imports it. @param {string} file */
export async function importSource(file) {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [fromRoot(file)],
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
  })
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? '')}`)
}
