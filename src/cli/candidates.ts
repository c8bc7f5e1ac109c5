import type { Command } from 'commander';
import { optionsOf, positionAfter, type Position } from './words.js';

type Candidate = readonly [word: string, description: string];

/** What the last of the words could become, as the shells' scripts read it. */
export function candidatesText(program: Command, words: readonly string[]): string {
  const last = words.at(-1) ?? '';
  const isBareSign = last === '=';
  const [, flag, start = isBareSign ? '' : last] = /^(--[^=]+)=(.*)$/s.exec(last) ?? [];
  const position = positionAfter(program, [...words.slice(0, -1), ...(flag ? [flag] : [])]);
  return candidatesAt(position, start)
    .filter(([word]) => word.startsWith(start))
    .map(([word, description]) => `${flag ? `${flag}=` : ''}${word}\t${description}\n`)
    .join('');
}

function candidatesAt({ command, operands, awaiting }: Position, start: string): Candidate[] {
  const bare = (choices: readonly string[] = []): Candidate[] => choices.map((it) => [it, '']);
  if (awaiting) return bare(awaiting.argChoices);
  if (start.startsWith('-')) {
    return [
      ...optionsOf(command).map((it): Candidate => [it.long ?? '', it.description]),
      ['--help', 'show help'],
    ];
  }
  const inner = operands.length === 0 ? command.commands : [];
  return [
    ...inner.map((it): Candidate => [it.name(), it.description()]),
    ...bare(command.registeredArguments[operands.length]?.argChoices),
  ];
}
