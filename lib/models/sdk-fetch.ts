import type { HttpClient, HttpResponse } from '@/lib/net/http-client'

/** Carries the HTTP client's timing through the AI SDK, which hands back response headers. */
export const ELAPSED_HEADER = 'x-trialgate-elapsed-ms'

const KEY_HEADERS = ['authorization', 'x-api-key', 'x-goog-api-key']

/**
 * The part of a `Response` that the AI SDK reads. Building a real one, with its web stream, takes a
 * sixth of a large run's time and much of its memory. The wire-format tests cover every use.
 */
function asResponse({ status, headers, body, elapsedMs }: HttpResponse): Response {
  const unread = [body]
  const reader = {
    read: async () => ({ done: unread.length === 0, value: unread.pop() }),
    cancel: async () => {},
    releaseLock: () => {},
  }
  const response = {
    ok: status >= 200 && status < 300,
    status,
    statusText: '',
    headers: new Map(Object.entries(headers)).set(ELAPSED_HEADER, String(elapsedMs)),
    body: {
      getReader: () => reader,
      pipeThrough: (transform: TransformStream) =>
        new Blob([body as Uint8Array<ArrayBuffer>]).stream().pipeThrough(transform),
    },
  }

  return response as unknown as Response
}

/** A `fetch` for the AI SDK that goes through the allowlisted client. */
export function sdkFetch(http: HttpClient, sendKey: boolean): typeof fetch {
  return async (url, init) => {
    // The AI SDK always passes a URL string, plain lower-case headers and a JSON string.
    const { headers, body, signal } = init as {
      headers: Record<string, string>
      body: string
      signal?: AbortSignal
    }
    if (!sendKey) for (const name of KEY_HEADERS) delete headers[name]

    return asResponse(
      await http.send({ url: url as string, method: 'POST', headers, body, signal }),
    )
  }
}
