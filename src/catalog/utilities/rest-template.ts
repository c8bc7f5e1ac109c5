import { amountOf, entriesOf, itemsOf, problemsIn, textOf } from '../../model/calls/fields.js';
import { callFields, typedCredentials } from '../../model/calls/rest-fields.js';
import { isCredentialName } from '../../model/credentials.js';
import { error, hasErrors, TopoplanError, type Diagnostic } from '../../model/diagnostic.js';
import { piecesOf, type Piece } from '../../model/jinja/tags.js';
import { conceal } from '../../model/secret.js';
import { isList, isMap, mapChildren, mapOf, member, unknown } from '../../model/value.js';
import type { Value, ValueMap } from '../../model/value.js';
import { parseYaml, type ParsedYaml } from '../../model/yaml.js';
import { checkSyntax } from './call-files.js';

/** What can be told of a template of REST calls before it is rendered. */
export interface TemplateSurvey {
  /** With a variable in the place of each credential that was typed into it. */
  readonly text: string;
  /** Those credentials: the ones that a call logs in with, and the ones that it sends as data. */
  readonly logins: ValueMap;
  readonly data: ValueMap;
  /** The blueprint's files that it sends. They may hold `{{ }}`. */
  readonly files: readonly string[];
  readonly hasOwnHosts: boolean;
}

const slot = /topoplan0slot(\d+)x/g;

/** Throws all the mistakes that it finds. */
export async function surveyTemplate(
  text: string,
  file: string,
  prerender: boolean,
): Promise<TemplateSurvey> {
  const pieces = piecesOf(text);
  const outlines = (prerender ? outlinesOf(pieces) : [text]).map((it) => parseYaml(it, file));
  const readable = outlines.filter(({ diagnostics }) => !hasErrors(diagnostics));
  if (prerender) await checkSyntax(text, file);
  else if (readable.length === 0) throw new TopoplanError(outlines.flatMap((it) => it.diagnostics));
  else for (const each of textsIn(readable[0]?.value ?? null)) await checkSyntax(each, file, true);

  const problems = new Map(
    readable.flatMap(problemsOf).map((it) => [`${it.line} ${it.message}`, it]),
  );
  if (problems.size > 0) throw new TopoplanError([...problems.values()]);

  const calls = readable.flatMap(({ value }) => callsIn(value).filter(isMap));
  const files = calls.flatMap((call) => [
    call['payload_raw'] ?? call['raw_payload'],
    ...entriesOf(call['files_raw'] ?? call['raw_files']).map(([, path]) => path),
  ]);
  const restored = (name: Value | undefined): string =>
    textOf(name).replace(slot, (_, index) => pieces[Number(index)]?.source ?? '');
  return {
    ...withoutCredentials(text, calls),
    files: [...new Set(files.map(restored).filter(Boolean))],
    hasOwnHosts: calls.some((call) => call['host'] ?? call['hosts']),
  };
}

/** The template as YAML, with a word for each value: once for each branch that an `if` may take. */
function outlinesOf(pieces: readonly Piece[]): string[] {
  const outlines: string[] = [];
  for (let choice = 0, last = 0; choice <= last; choice++) {
    const blocks: { branch: number; isHidden: boolean }[] = [];
    let outline = '';
    for (const [index, { kind, code, source }] of pieces.entries()) {
      const word = kind === 'statement' ? (/\w+/.exec(code)?.[0] ?? '') : '';
      const block = blocks.at(-1);
      const isCapture = word === 'macro' || (word === 'set' && !code.includes('='));
      if (isCapture || word === 'if' || word === 'for')
        blocks.push({ branch: 0, isHidden: isCapture });
      else if (/^end(if|for|macro|set)$/.test(word)) blocks.pop();
      else if (block && (word === 'else' || word === 'elif')) last = Math.max(last, ++block.branch);
      const isShown = blocks.every(({ branch, isHidden }, depth) => {
        return !isHidden && (branch === choice || (branch === 0 && depth < blocks.length - 1));
      });
      const lineBreaks = source.replace(/[^\n]/g, '');
      if (!isShown || kind === 'statement') outline += lineBreaks;
      else if (kind === 'output') outline += `topoplan0slot${index}x${lineBreaks}`;
      else outline += source.replace(/\{#[^]*?#\}/g, (it) => it.replace(/[^\n]/g, ''));
    }
    outlines.push(outline);
  }
  return outlines;
}

function callsIn(document: Value): readonly Value[] {
  return itemsOf(isMap(document) ? member(document, 'rest_calls') : null);
}

function isTemplated(value: Value): boolean {
  return typeof value === 'string' && /\{[{%#]|topoplan0slot/.test(value);
}

function problemsOf({ value, locate }: ParsedYaml): Diagnostic[] {
  const calls = isMap(value) ? member(value, 'rest_calls') : value === null ? null : undefined;
  if (isTemplated(value) || isTemplated(calls ?? null)) return [];
  if (calls !== null && !isList(calls)) {
    return [
      error('invalid-template', 'A REST template must have a list "rest_calls".', locate([])),
    ];
  }
  const masked = (part: Value): Value => (isTemplated(part) ? unknown : mapChildren(part, masked));
  return callsIn(value).flatMap((call, index) => {
    const named = entriesOf(masked(call)).filter(([name]) => !isTemplated(name));
    return problemsIn(mapOf(named), callFields, 'a REST call', ['rest_calls', index]).map(
      ({ path = [], ...problem }) => ({ ...problem, ...locate(path) }),
    );
  });
}

function textsIn(value: Value): string[] {
  if (typeof value === 'string') return [value];
  if (isList(value)) return value.flatMap(textsIn);
  return entriesOf(value).flatMap(([key, item]) => [key, ...textsIn(item)]);
}

/** State and saved plans hold the template in clear, so credentials are taken out of it. */
function withoutCredentials(
  source: string,
  calls: readonly ValueMap[],
): Pick<TemplateSurvey, 'text' | 'logins' | 'data'> {
  let text = source;
  let count = 0;
  const lift = (...sections: string[]): ValueMap => {
    const found = calls.flatMap((call) =>
      sections.flatMap((it) => credentialsIn(call[it] ?? null, it !== 'payload')),
    );
    const lifted: [string, Value][] = [];
    for (const [name, secret] of found) {
      const spellings = [secret, `'${secret.replaceAll("'", "''")}'`, JSON.stringify(secret)];
      const value = spellings.map(literally).join('|');
      const typed = new RegExp(
        `(${literally(name)}["']?[ \\t]*:\\s*)(?:${value})(?=[ \\t]*(?:[,}#]|$))`,
        'gm',
      );
      if (!typed.test(text)) continue;
      const key = `n${count++}`;
      text = text.replace(typed, `$1"{{ ${typedCredentials}.${key} }}"`);
      lifted.push([key, conceal(secret)]);
    }
    return mapOf(lifted);
  };
  const [data, logins] = [lift('payload', 'params'), lift('auth', 'headers')];
  return { text, logins, data };
}

/** A credential comes back as text, which a number in a payload must not. */
function credentialsIn(value: Value, takesNumbers: boolean): [name: string, secret: string][] {
  if (isList(value)) return value.flatMap((item) => credentialsIn(item, takesNumbers));
  return entriesOf(value).flatMap(([name, item]): [string, string][] => {
    const isText = typeof item === 'string' || (takesNumbers && amountOf(item) >= 0);
    const isTyped = isText && item !== '' && !isTemplated(item) && isCredentialName(name);
    return isTyped ? [[name, textOf(item)]] : credentialsIn(item, takesNumbers);
  });
}

function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
