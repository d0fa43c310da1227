import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{lib,components,test}/**/*.test.ts'],
    setupFiles: ['test/support/set-up.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    unstubEnvs: true,
    // Many tests wait for a timer or another process rather than compute.
    maxWorkers: 3,
  },
})
