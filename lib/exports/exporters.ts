import { csv } from './csv'
import type { Exporter } from './exporter'
import { jsonl } from './jsonl'
import { junit } from './junit'
import { markdown } from './markdown'

export const EXPORT_FORMATS = ['jsonl', 'csv', 'junit', 'md'] as const

export type ExportFormat = (typeof EXPORT_FORMATS)[number]

export const EXPORTERS: Record<ExportFormat, Exporter> = { jsonl, csv, junit, md: markdown }
