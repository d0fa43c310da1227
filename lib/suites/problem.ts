/** Something wrong at a path of keys and indexes. The file's reader turns the path into a line. */
export type Problem = { path: readonly PropertyKey[]; message: string }
