import { messageOf } from '../../model/diagnostic.js';
import { parseJson } from '../../model/json.js';
import { someChild, type Value } from '../../model/value.js';
import { wayToJson, type Source } from './source.js';

/** Far above real files, and low enough for the stack of every walk over values. */
const deepestNesting = 200;

const showJson = '"tofu show -json PLAN > plan.json" (or the same with terraform)';

/** What people pass by mistake, known by how it starts. */
const lookalikes = [
  {
    starts: (head: string) => head.startsWith('PK\u0003\u0004'),
    code: 'binary-plan',
    predicate: 'is a zip archive, as a binary Terraform or OpenTofu plan is',
    hint: `Run ${showJson} in its working folder, and pass the result.`,
  },
  {
    starts: (head: string) => head.startsWith('\u001f\uFFFD') || head.startsWith('(\uFFFD/\uFFFD'),
    code: 'compressed-file',
    predicate: 'is compressed',
    hint: 'Decompress it first.',
  },
  {
    starts: (head: string) => head.slice(0, 4).includes('\0') && head.slice(0, 8).includes('{'),
    code: 'not-utf8',
    predicate: 'is UTF-16 text, as Windows PowerShell\'s ">" writes it',
    hint: 'Write it as UTF-8: use "| Out-File -Encoding utf8 FILE" in place of "> FILE".',
  },
  {
    starts: (head: string) => /^\s*\{\s*"@level"\s*:/.test(head),
    code: 'log-stream',
    predicate: 'is the log that "plan -json" or "apply -json" prints, which lacks the values',
    hint: `Run "tofu plan -out PLAN", then ${showJson}, and pass the result.`,
  },
];

export function parseDocument(source: Source): Value {
  const head = source.text.slice(0, 100);
  const lookalike = lookalikes.find(({ starts }) => starts(head));
  if (lookalike)
    throw source.refusal(lookalike.code, lookalike.predicate, { hint: lookalike.hint });

  let json: Value;
  try {
    json = parseJson(source.text);
  } catch (thrown) {
    throw thrown instanceof SyntaxError ? notJson(source, messageOf(thrown)) : tooDeep(source);
  }
  if (isDeeperThan(deepestNesting, json)) throw tooDeep(source);
  return json;
}

/** The parser's own message quotes the text, so only its position is passed on. */
function notJson(source: Source, complaint: string): Error {
  const text = source.text.trimEnd();
  const hint = 'The command that wrote it may have failed or been cut off. Write it again.';
  if (text === '') return source.refusal('truncated-file', 'is empty', { hint });

  const position = /JSON at position (\d+)/.exec(complaint)?.[1];
  const offset = position === undefined ? undefined : Number(position);
  const endsEarly = complaint.startsWith('Unexpected end') || (offset ?? 0) >= text.length;
  if (endsEarly && text.trimStart().startsWith('{')) {
    const place = source.locationAt(text.length);
    return source.refusal('truncated-file', 'ends in the middle of its JSON', { ...place, hint });
  }
  const place = offset === undefined ? {} : source.locationAt(offset);
  if (complaint.includes('after JSON')) {
    return source.refusal('not-json', 'goes on after the end of its JSON', {
      ...place,
      hint: 'It must hold one document. A wrapper around the command may have added its own lines.',
    });
  }
  return source.refusal('not-json', 'is not JSON', { ...place, hint: wayToJson });
}

function isDeeperThan(levels: number, value: Value): boolean {
  return levels < 0 || someChild(value, (child) => isDeeperThan(levels - 1, child));
}

function tooDeep(source: Source): Error {
  return source.refusal('limit-exceeded', `has more than ${deepestNesting} levels of nesting`);
}
