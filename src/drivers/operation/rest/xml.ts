import { mapOf, type Value } from '../../../model/value.js';

interface Element {
  readonly members: Map<string, Value[]>;
  text: string;
}

/**
 * Reads XML as xmltodict does: attributes are `@name`, text beside them is `#text`, and an element
 * that repeats is a list. Throws if it is not well-formed. No entity of a DTD is expanded.
 */
export async function parseXml(text: string): Promise<Value> {
  const { SaxesParser } = await import('saxes');
  const parser = new SaxesParser();
  const parents: Element[] = [];
  let current: Element = { members: new Map(), text: '' };
  parser.on('opentag', ({ attributes }) => {
    parents.push(current);
    const members = Object.entries(attributes).map(([name, it]): [string, Value[]] => [
      `@${name}`,
      [it],
    ]);
    current = { members: new Map(members), text: '' };
  });
  parser.on('text', (more) => (current.text += more));
  parser.on('cdata', (more) => (current.text += more));
  parser.on('closetag', ({ name }) => {
    const value = valueOf(current);
    current = parents.pop() ?? current;
    const siblings = current.members.get(name) ?? [];
    siblings.push(value);
    current.members.set(name, siblings);
  });
  parser.write(text).close();
  return valueOf(current);
}

function valueOf({ members, text }: Element): Value {
  const content = text.trim();
  if (members.size === 0) return content || null;
  const children = mapOf(
    [...members].map(([name, items]) => [name, items.length > 1 ? items : (items[0] ?? null)]),
  );
  return content === '' ? children : { ...children, '#text': content };
}
