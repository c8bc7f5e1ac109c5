import { EVENT_ID, getScalarValue } from 'js-yaml';
import type { Location } from '../diagnostic.js';
import type { Path } from '../path.js';
import { anchorOf, isMergeKey, offsetOf, startsValue, type ValueEvent } from './event-text.js';
import type { Events } from './events.js';

/** A `Locate` that can also point past a key, at its scalar value. */
export type LocatePart = (path?: Path, part?: 'key' | 'value') => Location | undefined;

interface Place {
  readonly offset: number;
  readonly text?: string;
  readonly children?: Map<string | number, Child>;
}

interface Child {
  /** Where the key is, or the item of a list. */
  readonly offset: number;
  readonly place: Place;
}

/** Follows aliases and merges to where a value was written. `read` is called on first use. */
export function positionsIn(read: () => Events): LocatePart {
  let index: { root: Place; locationAt: Events['locationAt'] } | undefined;
  return (path = [], part = 'key') => {
    if (!index) {
      const events = read();
      index = { root: placesOf(events), locationAt: events.locationAt };
    }
    let child: Child = { offset: index.root.offset, place: index.root };
    for (const step of path) {
      const { children } = child.place;
      const next = children?.get(step) ?? children?.get(String(step));
      if (!next) return index.locationAt(child.offset);
      child = next;
    }
    const { text, offset } = child.place;
    const isOnValue = part === 'value' && offset >= 0 && text?.includes('\n') === false;
    return index.locationAt(isOnValue ? offset : child.offset);
  };
}

function placesOf({ source, events }: Events): Place {
  const anchors = new Map<string | undefined, Place>();
  let cursor = 1;
  const next = (): ValueEvent | undefined => {
    const event = events[cursor++];
    return startsValue(event) ? event : undefined;
  };

  const read = (event: ValueEvent | undefined): Place => {
    if (!event) return { offset: 0 };
    const anchor = anchorOf(source, event);
    if (event.type === EVENT_ID.ALIAS) return anchors.get(anchor) ?? { offset: offsetOf(event) };
    const offset = offsetOf(event);
    const place: Place =
      event.type === EVENT_ID.SCALAR
        ? { offset, text: getScalarValue(source, event) }
        : { offset, children: event.type === EVENT_ID.MAPPING ? members() : items(offset) };
    if (anchor !== undefined) anchors.set(anchor, place);
    return place;
  };

  const items = (start: number): Map<number, Child> => {
    const children = new Map<number, Child>();
    for (let event = next(); event; event = next()) {
      children.set(children.size, { offset: Math.max(start, offsetOf(event)), place: read(event) });
    }
    return children;
  };

  const members = (): Map<string | number, Child> => {
    const children = new Map<string | number, Child>();
    for (let event = next(); event; event = next()) {
      const [key, place] = [read(event), read(next())];
      if (!isMergeKey(source, event)) {
        children.set(key.text ?? '', { offset: offsetOf(event), place });
        continue;
      }
      const listed = place.children?.has(0) ? [...place.children.values()] : [{ place }];
      for (const [name, child] of listed.flatMap((map) => [...(map.place.children ?? [])])) {
        if (!children.has(name)) children.set(name, child);
      }
    }
    return children;
  };

  return read(next());
}
