const ansiEscapes = new Map(
  Object.entries({ '\t': 't', '\n': 'n', '\r': 'r', '\u001b': 'E', "'": "'", '\\': '\\' }),
);

/** As bash writes a text in `set -x`, `declare -p` and `printf %q`, without the outer quotes. */
export function shellSpellings(text: string): string[] {
  return [
    text.replaceAll("'", "'\\''"),
    text.replace(/["$\\`]/g, '\\$&'),
    text.replace(/[ !"$&'()*,;<>?[\\\]^`{|}]/g, '\\$&'),
    // Inside `$'...'`, what counts as printable depends on the locale.
    text.replace(/[\p{Cc}'\\]/gu, ansiEscape),
    text.replace(/[^ -~]|['\\]/gu, ansiEscape),
  ];
}

function ansiEscape(character: string): string {
  const named = ansiEscapes.get(character);
  if (named !== undefined) return `\\${named}`;
  const octal = [...Buffer.from(character)].map((byte) => byte.toString(8).padStart(3, '0'));
  return `\\${octal.join('\\')}`;
}

/** Fewer characters than this turn up in other base64 by chance. */
const shortestRun = 8;

/** The characters that a text alone decides in the base64 of a longer one, such as `user:TEXT`. */
export function base64Runs(text: string): string[] {
  const runs = [0, 1, 2].map((offset) => {
    const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(text)]);
    const [start, end] = [Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3)];
    return bytes.toString('base64').slice(start, end);
  });
  return runs.filter(({ length }) => length >= shortestRun);
}
