import { quoted } from './tags.js';

const tokens = new RegExp(String.raw`${quoted}|\w+|[^]`, 'g');
const bareToJson = new RegExp(String.raw`${quoted}|(\|\s*tojson\b(?!\s*\())`, 'g');
const keywords = new Set(['and', 'else', 'if', 'in', 'is', 'not', 'or']);

/**
 * A tag's code with what MiniJinja lacks spelt out: the default of `dict.get`, and the spaces that
 * Python puts into JSON, which the filter `_spaced` must add.
 */
export function translated(code: string): string {
  const spaced = code.replace(bareToJson, (text, filter) => (filter ? `${text}|_spaced` : text));
  return spaced.includes('.get(') ? itemsOf(spaced.match(tokens) ?? []).items.join(',') : spaced;
}

export function spacedJson(json: string): string {
  return json.replace(/"(?:[^"\\]|\\.)*"|[,:]/g, (text) => (text.length > 1 ? text : `${text} `));
}

/** Takes tokens off the front, up to a closing bracket, and gives the items between the commas. */
function itemsOf(rest: string[]): { items: string[]; closing: string } {
  const items: string[] = [];
  let [before, operand] = ['', ''];
  let token = rest.shift();
  for (; token !== undefined && !')]}'.includes(token); token = rest.shift()) {
    if ('([{'.includes(token)) {
      operand = withBrackets(operand, token, itemsOf(rest));
    } else if (token === '.' || operand.endsWith('.') || isOperand(token)) {
      operand += token;
    } else if (token === ',') {
      items.push(before + operand);
      [before, operand] = ['', ''];
    } else {
      [before, operand] = [before + operand + token, ''];
    }
  }
  return { items: [...items, before + operand], closing: token ?? '' };
}

function isOperand(token: string): boolean {
  return /^[\w"']/.test(token) && !keywords.has(token);
}

function withBrackets(operand: string, opening: string, inner: ReturnType<typeof itemsOf>): string {
  const { items, closing } = inner;
  const [key, fallback] = items;
  if (opening !== '(' || !operand.endsWith('.get') || items.length !== 2) {
    return operand + opening + items.join(',') + closing;
  }
  const map = operand.slice(0, -'.get'.length);
  return `(${map}.get(${key}) if (${key}) in ${map} else (${fallback}))`;
}
