import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { set } from '@/app/(dashboard)/admin/actions'
import { DASHBOARD_URL } from '@/app/_server/auth-options'
import { load } from '@/app/_server/call'
import { SettingForm } from '@/components/admin/setting-form'
import { OIDC_CALLBACK_PATH } from '@/lib/auth/oidc'
import { listSettings } from '@/lib/operations/list-settings'

export const metadata: Metadata = { title: 'Settings' }

export default async function SettingsPage(): Promise<ReactNode> {
  const { settings } = await load(listSettings, {})

  return (
    <div className="flex max-w-xl flex-col gap-5">
      {settings.map((setting) => (
        <SettingForm key={setting.key} setting={setting} save={set} />
      ))}
      <p className="text-muted wrap-anywhere">
        For single sign-on, give the provider the redirect URI {DASHBOARD_URL + OIDC_CALLBACK_PATH},
        put its origin on the allowlist, and start Trialgate with the client secret in
        TRIALGATE_OIDC_SECRET.
      </p>
    </div>
  )
}
