import type { SuiteHeader } from '@/lib/suites/suite-schema'
import { declaredWorld } from './declared-world'
import type { World } from './world'

export async function createWorld({ world }: Pick<SuiteHeader, 'world'>): Promise<World> {
  if (world === 'support') return (await import('./support/support-world')).supportWorld()
  return declaredWorld(world?.tools ?? [])
}
