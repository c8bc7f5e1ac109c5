export type Tone = 'green' | 'yellow' | 'red' | 'magenta' | 'cyan' | 'bold' | 'dim';

export type Paint = (tone: Tone, text: string) => string;

const codes: Record<Tone, readonly [start: number, end: number]> = {
  green: [32, 39],
  yellow: [33, 39],
  red: [31, 39],
  magenta: [35, 39],
  cyan: [36, 39],
  bold: [1, 22],
  dim: [2, 22],
};

export function painter(color: boolean): Paint {
  return (tone, text) =>
    color ? `\u001b[${codes[tone][0]}m${text}\u001b[${codes[tone][1]}m` : text;
}

/** Keeps users' text from moving the cursor, changing colours or reordering the line. */
export function printable(text: string): string {
  return text.replace(
    /(?!\t)[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
