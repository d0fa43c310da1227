import { failureResponse } from '@/lib/http/failure'
import { requestContext } from '@/app/_server/session'
import type { ExportFormat } from '@/lib/exports/exporters'
import { downloadResponse } from '@/lib/http/answer'
import { exportRun } from '@/lib/operations/export-run'

type Params = Promise<{ id: string; format: string }>

export async function GET(_: Request, { params }: { params: Params }): Promise<Response> {
  try {
    const { id: runId, format } = await params
    const input = { runId, format: format as ExportFormat }
    return downloadResponse(await exportRun(await requestContext(), input))
  } catch (error) {
    return failureResponse(error)
  }
}
