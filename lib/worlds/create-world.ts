import type { SuiteHeader } from '@/lib/suites/suite-schema'
import { declaredWorld } from './declared-world'
import type { World } from './world'

export async function createWorld({ world }: Pick<SuiteHeader, 'world'>): Promise<World> {
  if (world === 'support') return (await import('./support/support-world')).supportWorld()
  if (world === 'peer-review') throw new Error('The peer-review world is not available.')
  if (world?.code) return (await import('./coded-world')).codedWorld(world.code, world.tools)
  return declaredWorld(world?.tools ?? [])
}
