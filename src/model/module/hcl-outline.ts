/** The blocks and attributes of an HCL file, as far as they can be told without evaluating it. */
export interface Body {
  /** A plain string gives its text, and any other expression its tokens run together. */
  readonly attributes: ReadonlyMap<string, string>;
  readonly blocks: readonly Block[];
}

export interface Block extends Body {
  readonly type: string;
  readonly labels: readonly string[];
}

/** Blocks that lie deeper are passed over. */
const deepest = 3;

/** Never throws: what is wrong with a file is for OpenTofu to say. */
export function outlineHcl(text: string): Body {
  return readBody(tokensOf(text)[Symbol.iterator](), 0);
}

type Tokens = Iterator<string, undefined>;

function readBody(tokens: Tokens, depth: number): Body {
  const attributes = new Map<string, string>();
  const blocks: Block[] = [];
  let words: string[] = [];
  for (let token = tokens.next().value; token !== undefined; token = tokens.next().value) {
    if (token === '}') break;
    if (token !== '\n' && token !== '=' && token !== '{') {
      words.push(textOf(token));
      continue;
    }
    const [name = '', ...labels] = words;
    words = [];
    if (token === '=') {
      const { parts, end } = readUntil(tokens, ['\n', '}']);
      attributes.set(name, parts.length === 1 ? textOf(parts.join('')) : parts.join(''));
      if (end === '}') break;
    } else if (token === '{' && depth < deepest) {
      blocks.push({ type: name, labels, ...readBody(tokens, depth + 1) });
    } else if (token === '{') readUntil(tokens, ['}']);
  }
  return { attributes, blocks };
}

/** An end counts only outside all brackets. */
function readUntil(tokens: Tokens, ends: readonly string[]): { parts: string[]; end?: string } {
  const parts: string[] = [];
  let depth = 0;
  for (let token = tokens.next().value; token !== undefined; token = tokens.next().value) {
    if (depth === 0 && ends.includes(token)) return { parts, end: token };
    if ('([{'.includes(token)) depth++;
    if (')]}'.includes(token)) depth--;
    parts.push(token);
  }
  return { parts };
}

function textOf(token: string): string {
  return token.startsWith('"') ? token.slice(1, -1) : token;
}

const tokenPattern =
  /([ \t\r\uFEFF]+|#.*|\/\/.*|\/\*[^]*?(?:\*\/|$))|<<-?([\w-]+)\r?\n|[\w-]+|[^]/y;

function tokensOf(text: string): string[] {
  const tokens: string[] = [];
  for (let start = 0; start < text.length;) {
    tokenPattern.lastIndex = start;
    const [token = '', blank, marker] = tokenPattern.exec(text) ?? [];
    let end = start + token.length;
    if (marker !== undefined) end = heredocEnd(text, end, marker);
    if (token === '"') end = stringEnd(text, end);
    if (blank === undefined) tokens.push(text.slice(start, end));
    start = end;
  }
  return tokens;
}

function heredocEnd(text: string, start: number, marker: string): number {
  const closing = new RegExp(`^[ \\t]*${marker}[ \\t]*$`, 'gm');
  closing.lastIndex = start;
  return closing.test(text) ? closing.lastIndex : text.length;
}

/** A string may hold templates, which may hold braces and further strings. */
function stringEnd(text: string, start: number): number {
  const open = ['"'];
  const marks = /\\[^]|\$\$\{|%%\{|[$%]\{|["{}]/g;
  marks.lastIndex = start;
  for (let found = marks.exec(text); found; found = marks.exec(text)) {
    const [mark] = found;
    if (open.at(-1) === '"') {
      if (mark === '"') open.pop();
      if (mark === '${' || mark === '%{') open.push('{');
    } else if (mark === '}') open.pop();
    else if (mark === '"' || mark === '{') open.push(mark);
    if (open.length === 0) return marks.lastIndex;
  }
  return text.length;
}
