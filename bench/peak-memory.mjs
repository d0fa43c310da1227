// Loaded into a measured process: reports its peak resident memory, in kilobytes, on descriptor 3.
import { writeSync } from 'node:fs'

process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)))
