import type { ReactNode } from 'react'
import { Fact, Facts } from '@/components/ui/facts'
import { Section } from '@/components/ui/section'
import { visible } from '@/components/ui/visible'
import { counted } from '@/lib/common/format'
import type { SuiteHeader } from '@/lib/suites/suite-schema'
import { codeOf, serverOf } from '@/lib/suites/world-outline'

/** What a suite brings of its own: a world file, an MCP server or a simulated user. */
export function OwnWorld({ header }: { header: SuiteHeader }): ReactNode {
  const { userModel } = header
  const code = codeOf(header)
  const server = serverOf(header)
  if (!code && !server && !userModel) return null

  return (
    <Section title="World">
      <Facts>
        {code && (
          <Fact
            label="Code"
            detail={`${counted(Object.keys(code.files).length, 'file')}, hashed with the suite`}
          >
            {visible(code.entry)}
          </Fact>
        )}
        {code && code.scorers.length > 0 && (
          <Fact label="Own scorers">{code.scorers.join(', ')}</Fact>
        )}
        {server && (
          <Fact label="MCP server" detail="Its calls are real">
            {visible('url' in server ? server.url : server.command.join(' '))}
          </Fact>
        )}
        {userModel && (
          <Fact label="Simulated user">
            {visible(typeof userModel === 'string' ? userModel : userModel.id)}
          </Fact>
        )}
      </Facts>
    </Section>
  )
}
