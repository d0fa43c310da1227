import { failureResponse } from '@/lib/http/failure'
import { requestContext } from '@/app/_server/session'
import type { SweepFormat } from '@/lib/exports/sweep-formats'
import { exportSweep } from '@/lib/operations/export-sweep'

type Params = Promise<{ id: string; format: string }>

export async function GET(_: Request, { params }: { params: Params }): Promise<Response> {
  try {
    const { id: sweepId, format } = await params
    const { text, contentType, fileName } = await exportSweep(await requestContext(), {
      sweepId,
      format: format as SweepFormat,
    })

    return new Response(text, {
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
