import { Readable } from 'node:stream'
import { failureResponse } from '@/app/_server/failure'
import { requestContext } from '@/app/_server/session'
import type { ExportFormat } from '@/lib/exports/exporters'
import { exportRun } from '@/lib/operations/export-run'

type Params = Promise<{ id: string; format: string }>

export async function GET(_: Request, { params }: { params: Params }): Promise<Response> {
  try {
    const { id: runId, format } = await params
    const { chunks, contentType, fileName } = await exportRun(await requestContext(), {
      runId,
      format: format as ExportFormat,
    })
    const body = Readable.toWeb(Readable.from(chunks, { objectMode: false })) as ReadableStream

    return new Response(body, {
      headers: {
        'Content-Type': contentType,
        'Content-Disposition': `attachment; filename="${fileName}"`,
        'Cache-Control': 'no-store',
      },
    })
  } catch (error) {
    return failureResponse(error)
  }
}
