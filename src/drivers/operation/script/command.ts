import {
  describeKind,
  isList,
  isMap,
  member,
  Secret,
  Unknown,
  type Value,
} from '../../../model/value.js';
import { pythonText } from '../../../model/python-text.js';
import { reveal } from '../../../model/secret.js';
import { commandData } from '../../../model/script-program.js';

/** A piece of a command line: shell text that the blueprint spells out, or data. */
export interface Piece {
  readonly text: string;
  readonly isData: boolean;
}

/** The pieces that stand between two spaces. */
export type Word = readonly Piece[];

type Refuse = (message: string, path: readonly (string | number)[]) => void;

/** `process.args`, in the form that `commandData` describes. A secret is always data. */
export function readArguments(written: Value, refuse: Refuse): Word[] {
  const { value: args, isData } = opened(written);
  if (args === null || args instanceof Unknown) return [];
  if (!isList(args)) {
    refuse(`process.args must be a list, not ${describeKind(args)}.`, ['process', 'args']);
    return [];
  }
  return args.map((argument, index) => {
    const word = isData ? pieceOf({ [commandData]: argument }) : wordOf(argument);
    if (!word) refuse('each of process.args must be text with no NUL.', ['process', 'args', index]);
    return word ?? [];
  });
}

/** `process.command_prefix`. One that is data as a whole is split into words at its spaces. */
export function readPrefix(written: Value, refuse: Refuse): Word[] {
  const { value, isData } = opened(written);
  if (value === null || value === '' || value instanceof Unknown) return [];
  const word = typeof value === 'string' || (isList(value) && !isData) ? wordOf(value) : undefined;
  if (!word) {
    refuse('process.command_prefix must be text with no NUL.', ['process', 'command_prefix']);
    return [];
  }
  if (!isData) return [word];
  return (pythonText(value).match(/\S+/g) ?? []).map((text) => [{ text, isData }]);
}

function opened(written: Value): { value: Value; isData: boolean } {
  const isSecret = written instanceof Secret;
  const value = isSecret ? reveal(written).value : written;
  const data = isMap(value) ? member(value, commandData) : undefined;
  return data === undefined
    ? { value, isData: isSecret }
    : { value: reveal(data).value, isData: true };
}

function wordOf(written: Value): Word | undefined {
  const pieces = (isList(written) ? written : [written]).map(pieceOf);
  return pieces.every((piece) => piece !== undefined) ? pieces.flat() : undefined;
}

function pieceOf(written: Value): Word | undefined {
  const { value, isData } = opened(written);
  const text = pythonText(value);
  return isList(value) || isMap(value) || text.includes('\0') ? undefined : [{ text, isData }];
}

/**
 * The argv that runs a command line. Data is never part of the shell's text: the text refers to a
 * parameter, in the way that keeps it whole inside whichever quotes are open there.
 */
export function argvOf(words: readonly Word[]): [string, ...string[]] {
  const parameters: string[] = [];
  let line = '';
  let quote = '';
  for (const word of words) {
    for (const { text, isData } of word) {
      line += isData ? `${quote}"\${${parameters.push(text)}}"${quote}` : text;
      if (!isData) quote = quoteAfter(text, quote);
    }
    line += ' ';
  }
  return ['/bin/sh', '-c', line, 'sh', ...parameters];
}

/** The quotation mark that is open after some shell text, if one is. */
function quoteAfter(text: string, before: string): string {
  let quote = before;
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    if (character === '\\' && quote !== "'") index++;
    else if (character === quote) quote = '';
    else if (quote === '' && (character === '"' || character === "'")) quote = character;
  }
  return quote;
}
