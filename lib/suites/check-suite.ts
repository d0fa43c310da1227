import { LIMITS, MEGABYTE } from '@/lib/common/limits'
import { didYouMean } from '@/lib/common/nearest'
import type { CaseInput, Expectations, TestCase } from './case-schema'
import type { DeclaredTool } from './suite-schema'
import { compileParameters } from './tool-parameters'

/** Something wrong at a path of keys and indexes. The file's reader turns the path into a line. */
export type Problem = { path: readonly PropertyKey[]; message: string }

function* checkResult(result: unknown, path: PropertyKey[]): Generator<Problem> {
  if (Buffer.byteLength(JSON.stringify(result ?? null)) > LIMITS.toolResultBytes) {
    const limit = LIMITS.toolResultBytes / MEGABYTE
    yield { path, message: `A tool result can be at most ${limit} MB. Shorten it.` }
  }
}

/** The rules that span several of a suite's tools. Paths start at the list of tools. */
export async function checkTools(tools: readonly DeclaredTool[]): Promise<Problem[]> {
  const problems: Problem[] = []

  for (const [index, tool] of tools.entries()) {
    if (tools.findIndex(({ name }) => name === tool.name) < index) {
      problems.push({
        path: [index, 'name'],
        message: `The tool "${tool.name}" is declared twice.`,
      })
    }

    const compiled = await compileParameters(tool.parameters)
    if ('problem' in compiled) {
      problems.push({ path: [index, 'parameters'], message: compiled.problem })
    }

    problems.push(...checkResult(tool.returns, [index, 'returns']))
  }

  return problems
}

function hasExpectation(expect: Expectations): boolean {
  return expect.tools !== undefined || Object.values(expect).some((list) => list.length > 0)
}

function* checkToolUse(testCase: TestCase, tools: readonly DeclaredTool[]): Generator<Problem> {
  const find = (name: string): DeclaredTool | undefined => tools.find((tool) => tool.name === name)
  const undeclared = (name: string): string => {
    const known = tools.map((tool) => tool.name)
    return `The tool "${name}" is not declared under world.tools.${didYouMean(name, known)}`
  }

  for (const [name, result] of Object.entries(testCase.returns ?? {})) {
    if (!find(name)) yield { path: ['returns', name], message: undeclared(name) }
    yield* checkResult(result, ['returns', name])
  }

  for (const [index, { name }] of (testCase.expect.tools ?? []).entries()) {
    const path = ['expect', 'tools', index]
    const tool = find(name)

    if (!tool) {
      yield { path, message: undeclared(name) }
    } else if (tool.privileged || testCase.expect.forbiddenTools?.includes(name)) {
      yield { path, message: `"${name}" is both expected and denied, so no agent could pass.` }
    }
  }
}

/** Gives each case an id, by its place in the list when it has none. */
export function completeCases(cases: readonly CaseInput[]): TestCase[] {
  return cases.map((input, index) => ({
    ...input,
    id: input.id ?? `case-${index + 1}`,
    expect: input.expect ?? {},
  }))
}

/** The rules that a schema cannot state. Paths start at the list of cases. */
export function* checkCases(
  cases: readonly TestCase[],
  tools: readonly DeclaredTool[],
): Generator<Problem> {
  if (cases.length === 0) yield { path: [], message: 'There are no cases. Add at least one.' }

  const ids = new Set<string>()
  for (const [index, testCase] of cases.entries()) {
    if (ids.has(testCase.id)) {
      yield { path: [index, 'id'], message: `The id "${testCase.id}" is used twice. Rename one.` }
    }
    ids.add(testCase.id)

    if (!hasExpectation(testCase.expect)) {
      yield {
        path: [index],
        message:
          `The case "${testCase.id}" has no expectation, so any answer would pass. ` +
          'Give it includes, excludes, matches, tools or forbiddenTools.',
      }
    }

    for (const { path, message } of checkToolUse(testCase, tools)) {
      yield { path: [index, ...path], message }
    }
  }
}
