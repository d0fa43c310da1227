import { createParser } from 'nuqs/server'

/** The page number in a URL. Anything else reads as the first page. */
export const pageParam = createParser({
  parse: (text) => (/^[1-9]\d{0,5}$/.test(text) ? Number(text) : null),
  serialize: String,
}).withDefault(1)
