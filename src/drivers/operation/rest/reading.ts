import { concealCredentials } from '../../../model/credentials.js';
import { amountOf, itemsOf, textOf } from '../../../model/calls/fields.js';
import { patternOf, rulesOf } from '../../../model/calls/rest-fields.js';
import { parseJson } from '../../../model/json.js';
import { formatPath, valueAt } from '../../../model/path.js';
import { isTruthy, pythonText } from '../../../model/python-text.js';
import { conceal } from '../../../model/secret.js';
import { mapOf, type Value, type ValueMap } from '../../../model/value.js';
import { Fault, type Attempt } from '../calls/attempt.js';
import { cookiesIn, headerIn } from './exchange.js';
import type { Answer } from './sending.js';
import { pathOf, sourceOf, translate, type Saving, type Source } from './translation.js';
import { parseXml } from './xml.js';

/** Judges an answer by what its call says, and gives what is to be saved of it. */
export async function read(answer: Answer, call: ValueMap, attempt: Attempt): Promise<Saving[]> {
  const format = formatOf(answer, call);
  const text = decoded(answer, format);
  const content = await parsed(text, format);
  const headers = mapOf(answer.headers.map(([it]) => [it, headerIn(answer.headers, it) ?? '']));
  const guarded = concealCredentials(content ?? null);
  attempt.learn([guarded, headers]);
  checkStatus(answer, call, () => attempt.excerpt(text));

  const version = textOf(call['translation_format']).toLowerCase();
  const cookies = cookiesIn(answer.headers).map(([name, value]) => [name, conceal(value)] as const);
  const cookieSource = sourceOf(`the cookies from ${answer.subject}`, mapOf(cookies));
  const savings = [
    ...translate(headerSource(answer, headers), call['header_translation'], version),
    ...(cookies.length > 0 ? translate(cookieSource, call['cookies_translation'], version) : []),
  ];
  if (format === 'raw') return savings;
  if (format === 'text') return [...savings, [['text'], text]];
  if (content === undefined) {
    const rules = ['response_translation', 'response_expectation', 'nonrecoverable_response'];
    if (rules.every((name) => !isTruthy(call[name] ?? null))) return savings;
    throw new Fault(
      `got no ${format.toUpperCase()} from ${answer.subject}: "${attempt.excerpt(text)}"`,
    );
  }
  if (!isTruthy(content)) return savings;
  checkContent(content, call, answer.subject, attempt);
  const source = sourceOf(`the answer to ${answer.subject}`, guarded);
  return [...savings, ...translate(source, call['response_translation'], version)];
}

function checkStatus({ status, subject }: Answer, call: ValueMap, excerpt: () => string): void {
  const isListed = (name: string): boolean =>
    itemsOf(call[name]).some((code) => amountOf(code) === status);
  const isRecoverable = isListed('recoverable_codes');
  if (status < 400 || (isListed('successful_codes') && !isRecoverable)) return;
  throw new Fault(`got ${status} from ${subject}: "${excerpt()}"`, isRecoverable);
}

function checkContent(content: Value, call: ValueMap, subject: string, attempt: Attempt): void {
  for (const name of ['nonrecoverable_response', 'response_expectation']) {
    const isExpected = name === 'response_expectation';
    for (const rule of rulesOf(call[name])) {
      const path = pathOf(rule.slice(0, -1));
      const place = `${formatPath(path) || 'the whole'} in the answer to ${subject}`;
      const found = valueAt(content, path);
      if (found === undefined) throw new Fault(`found no ${place}`, true);
      const pattern = textOf(rule.at(-1));
      if (patternOf(pattern)?.test(pythonText(found)) === isExpected) continue;
      const verb = isExpected ? 'does not match' : 'matches';
      const shown = attempt.excerpt(pythonText(found));
      throw new Fault(
        `got "${shown}" as ${place}, which ${verb} "${pattern}" of ${name}`,
        isExpected,
      );
    }
  }
}

/** The case of a header's name does not matter. */
function headerSource({ subject }: Answer, headers: ValueMap): Source {
  const guarded = concealCredentials(headers);
  const spelling = (step: string | number): string | number =>
    Object.keys(headers).find((it) => it.toLowerCase() === String(step).toLowerCase()) ?? step;
  return {
    name: `the headers from ${subject}`,
    find: (path) => valueAt(guarded, path.map(spelling)),
  };
}

function formatOf({ headers }: Answer, call: ValueMap): string {
  const format = textOf(call['response_format']).toLowerCase() || 'auto';
  if (format !== 'auto') return format;
  return /^(text|application)\/xml/i.test(headerIn(headers, 'content-type') ?? '') ? 'xml' : 'json';
}

/** HTTP's old default for `text/*` is Latin-1, and Python's requests keeps to it. */
function decoded({ headers, body }: Answer, format: string): string {
  const type = headerIn(headers, 'content-type') ?? '';
  const declared = format === 'xml' ? /^<\?xml[^>]*encoding=["']([\w-]+)/ : /(?!)/;
  const charset =
    /charset=["']?([\w-]+)/i.exec(type)?.[1] ??
    (type.includes('text') ? 'latin1' : declared.exec(body.toString('latin1', 0, 200))?.[1]) ??
    'utf-8';
  if (/^(latin-?1|iso-8859-1)$/i.test(charset)) return body.toString('latin1');
  try {
    return new TextDecoder(charset).decode(body);
  } catch {
    return body.toString();
  }
}

/** Undefined for what is not well-formed. Text is tried as JSON too, to find the credentials in it. */
async function parsed(text: string, format: string): Promise<Value | undefined> {
  try {
    return format === 'xml' ? await parseXml(text) : parseJson(text);
  } catch {
    return undefined;
  }
}
