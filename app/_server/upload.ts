/** The files that an upload form sent, by field. The operation checks that the right ones came. */
export async function uploadsFrom<Uploads>(form: FormData): Promise<Uploads> {
  const uploads: Record<string, { name: string; bytes: Uint8Array }> = {}

  for (const [field, value] of form) {
    if (!(value instanceof File)) continue
    uploads[field] = { name: value.name, bytes: new Uint8Array(await value.arrayBuffer()) }
  }

  return uploads as Uploads
}
