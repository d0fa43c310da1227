/** How long links and tokens last. Safe to import in the browser. */

export const LINK_HOURS = 24
export const TOKEN_DAYS = { usual: 90, most: 365 } as const
