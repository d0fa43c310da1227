/** The layout of the PeerRead collection. Safe to import in the browser. */

export const PEERREAD_SECTIONS = [
  'acl_2017',
  'conll_2016',
  'iclr_2017',
  'arxiv.cs.ai_2007-2017',
  'arxiv.cs.cl_2007-2017',
  'arxiv.cs.lg_2007-2017',
] as const

export const PEERREAD_SPLITS = ['train', 'dev', 'test'] as const

/** GitHub lists a folder on one host and serves its files from another. */
export const PEERREAD_HOME = {
  listings: 'https://api.github.com/repos/allenai/PeerRead',
  files: 'https://raw.githubusercontent.com/allenai/PeerRead',
}

export const DEFAULT_PAPERS_PER_SECTION = 200
