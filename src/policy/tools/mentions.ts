const wordStart = /(?<![\p{L}\p{N}_.-])\S/gu;
const continuation = /^[\p{L}\p{N}_[-]/u;

/** Makes a search for the addresses that a text holds whole, in the order of the text. */
export function mentionsOf(addresses: Iterable<string>): (text: string) => string[] {
  const spellings = new Map<string, string>();
  for (const address of addresses) {
    // Rego's `%q` and `json.marshal` escape the quotes of a key.
    spellings.set(JSON.stringify(address).slice(1, -1), address).set(address, address);
  }
  const lengths = new Set([...spellings.keys()].map(({ length }) => length));
  const longestFirst = [...lengths].toSorted((a, b) => b - a);

  return (text) => {
    const found = new Set<string>();
    let end = 0;
    for (const { index } of text.matchAll(wordStart)) {
      if (index < end) continue;
      for (const length of longestFirst) {
        const address = spellings.get(text.slice(index, index + length));
        if (address === undefined || continuation.test(text.charAt(index + length))) continue;
        found.add(address);
        end = index + length;
        break;
      }
    }
    return [...found];
  };
}
