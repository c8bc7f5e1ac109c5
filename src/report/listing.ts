import { printable } from './style.js';

/** `a, b, c and 35 more`. `count` is for a list that holds only the first of its items. */
export function briefList(items: readonly string[], most = 5, count = items.length): string {
  const shown = count <= most + 1 ? items : items.slice(0, most);
  const more = count > shown.length ? ` and ${count - shown.length} more` : '';
  return printable(shown.join(', ')) + more;
}
