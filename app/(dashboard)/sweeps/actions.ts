'use server'

import { perform } from '@/app/_server/call'
import type { ActionOf } from '@/components/data/use-action'
import { launchSweep } from '@/lib/operations/launch-sweep'
import { resumeSweep } from '@/lib/operations/resume-sweep'
import { stopSweep } from '@/lib/operations/stop-sweep'
import { updateSweep } from '@/lib/operations/update-sweep'

export const launch: ActionOf<typeof launchSweep> = async (input) => perform(launchSweep, input)
export const stop: ActionOf<typeof stopSweep> = async (input) => perform(stopSweep, input)
export const resume: ActionOf<typeof resumeSweep> = async (input) => perform(resumeSweep, input)
export const update: ActionOf<typeof updateSweep> = async (input) => perform(updateSweep, input)
