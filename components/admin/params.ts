import { parseAsString } from 'nuqs/server'
import { pageParam } from '@/components/ui/page-param'

export const AUDIT_PARAMS = { search: parseAsString.withDefault(''), page: pageParam }
