const word = /(?:[^\s'"\\]|\\[^]|'[^']*'|"(?:[^"\\]|\\[^])*")+/g;
const quoted = /\\([^])|'([^']*)'|"((?:[^"\\]|\\[^])*)"/g;

/** Splits text by a shell's rules for quoting, and expands nothing. Undefined if a quote is open. */
export function splitWords(text: string): string[] | undefined {
  const joined = text.replaceAll('\\\n', '');
  if (joined.replace(word, '').trim() !== '') return undefined;
  return (joined.match(word) ?? []).map((found) =>
    found.replace(
      quoted,
      (_, escaped?: string, single?: string, double?: string) =>
        escaped ?? single ?? double?.replace(/\\([$`"\\])/g, '$1') ?? '',
    ),
  );
}
