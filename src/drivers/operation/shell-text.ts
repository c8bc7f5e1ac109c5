/** One word, whatever the text holds. */
export function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** As `quote`, except that a leading `~` stands for the home folder. */
export function quotePath(path: string): string {
  return /^~(\/|$)/.test(path) ? `"$HOME"${quote(path.slice(1))}` : quote(path);
}

/** A command that prints any bytes. `printf` is built into the shell, so `ps` shows none of them. */
export function printing(content: Buffer): string {
  const format = content
    .toString('latin1')
    .replace(
      /[^\w .,:=/"(){}$]/g,
      (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`,
    );
  return `printf '${format}'`;
}
