import fc from 'fast-check'

fc.configureGlobal({ seed: 20_270_102 })

// A developer's own settings must neither change a result nor be touched by a test.
for (const name of Object.keys(process.env)) {
  if (/^(?:TRIALGATE_.*|DATABASE_URL|PORT|.*_API_KEY|(?:https?|all|no)_proxy)$/i.test(name)) {
    delete process.env[name]
  }
}
