'use server'

import { performAndRefresh } from '@/app/_server/call'
import type { ActionOf } from '@/components/data/use-action'
import { setAgentRule, setDefaultReviewers, setDomainRule } from '@/lib/operations/review-rules'
import { setWebhook } from '@/lib/operations/set-webhook'

export const saveDomain: ActionOf<typeof setDomainRule> = async (input) =>
  performAndRefresh(setDomainRule, input)
export const saveDefaults: ActionOf<typeof setDefaultReviewers> = async (input) =>
  performAndRefresh(setDefaultReviewers, input)
export const saveAgent: ActionOf<typeof setAgentRule> = async (input) =>
  performAndRefresh(setAgentRule, input)
export const saveWebhook: ActionOf<typeof setWebhook> = async (input) =>
  performAndRefresh(setWebhook, input)
