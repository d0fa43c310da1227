'use client'

import { useMutation } from '@tanstack/react-query'
import { signIn } from 'next-auth/react'
import type { ReactNode } from 'react'
import { Logo } from '@/components/shell/logo'
import { Button, buttonClass } from '@/components/ui/button'
import { Input } from '@/components/ui/field'
import { Form, type Values } from '@/components/ui/form'
import { Problem } from '@/components/ui/problem'

type Props = {
  destination: string
  /** Why the person was sent here, when something went wrong. */
  notice: string | null
  oidcUrl: string | null
}

export function SignInForm({ destination, notice, oidcUrl }: Props): ReactNode {
  const attempt = useMutation({
    async mutationFn(values: Values) {
      const credentials = { email: values('email'), password: values('password') }
      const result = await signIn('credentials', { ...credentials, redirect: false })

      if (result?.error === 'CredentialsSignin')
        throw new Error('The address or the password is wrong.')
      if (!result?.ok) throw new Error(result?.error ?? 'Signing in failed. Try again.')
      location.assign(destination)
    },
  })

  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-6 px-4 pb-24">
      <h1 className="flex items-center gap-2 text-lg font-semibold tracking-tight">
        <Logo /> Sign in to Trialgate
      </h1>

      <Form onSubmit={(values) => attempt.mutate(values)}>
        <Problem error={attempt.error ?? (attempt.isIdle ? notice : null)} />
        <Input label="Email" name="email" inputMode="email" autoComplete="username" required />
        <Input
          label="Password"
          name="password"
          type="password"
          autoComplete="current-password"
          required
        />
        <Button type="submit" variant="primary" disabled={attempt.isPending}>
          Sign in
        </Button>
        {oidcUrl !== null && (
          <a href={oidcUrl} className={buttonClass()}>
            Use single sign-on
          </a>
        )}
      </Form>

      <p className="text-muted">
        No password? The first start prints a one-time link, and{' '}
        <code className="font-mono text-xs whitespace-nowrap">trialgate user link EMAIL</code> makes
        another.
      </p>
    </main>
  )
}
