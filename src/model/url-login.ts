/** What stands before the `@` of a URL, as it is written: `user:password`, or a token. */
export function loginIn(url: string): string | undefined {
  return /^[a-z][\w+.-]*:\/\/([^/?#]*)@/i.exec(url)?.[1];
}
