'use server'

import { perform } from '@/app/_server/call'
import type { ActionOf } from '@/components/data/use-action'
import { assignSeat } from '@/lib/operations/assign-seat'
import { giveVerdict } from '@/lib/operations/give-verdict'
import { openRelease } from '@/lib/operations/open-release'

export const submit: ActionOf<typeof openRelease> = async (input) => perform(openRelease, input)
export const decide: ActionOf<typeof giveVerdict> = async (input) => perform(giveVerdict, input)
export const assign: ActionOf<typeof assignSeat> = async (input) => perform(assignSeat, input)
