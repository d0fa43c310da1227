import type { SuiteHeader } from '@/lib/suites/suite-schema'
import { declaredWorld } from './declared-world'
import type { World } from './world'

export function createWorld({ world }: SuiteHeader): Promise<World> {
  return declaredWorld(world?.tools ?? [])
}
