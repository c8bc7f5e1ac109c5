import { EVENT_ID, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { failure, warning, type Diagnostic, type TopoplanError } from '../diagnostic.js';
import {
  defineMember,
  isList,
  isMap,
  Literal,
  mapOf,
  type Value,
  type ValueMap,
} from '../value.js';
import { limitExceeded, limits, weightOfText } from '../limits.js';
import {
  anchorOf,
  isMergeKey,
  offsetOf,
  startsValue,
  textOf,
  type ValueEvent,
} from './event-text.js';
import type { Events } from './events.js';
import { plainScalar, taggedScalar } from './scalar.js';

interface Anchored {
  readonly value: Value;
  /** Its values and its levels, aliases expanded. */
  readonly weight: number;
  readonly height: number;
}

/** Builds the value of one document. A mistake throws a `TopoplanError`. */
export class ValueBuilder {
  readonly warnings: Diagnostic[] = [];
  /** The keys of each map that YAML reads as something other than text. We keep their text. */
  readonly typedKeys = new Map<ValueMap, string[]>();

  readonly #file: Events;
  /** An anchor maps to `undefined` while its value is being read. */
  readonly #anchors = new Map<string, Anchored | undefined>();
  #cursor = 1;
  #weight = 0;
  #aliasedWeight: number;
  #deepest = 0;

  /** The limit on aliases is the file's, so it counts on from the `earlier` document. */
  constructor(file: Events, earlier?: ValueBuilder) {
    this.#file = file;
    this.#aliasedWeight = earlier ? earlier.#aliasedWeight : 0;
  }

  build(): Value {
    const value = this.#read(this.#next(), 0);
    const extra = this.#file.events.slice(this.#cursor).find(startsValue);
    if (extra) throw this.#mistake(extra, 'The file holds more than one YAML document.');
    return value;
  }

  #next(): ValueEvent | undefined {
    const event = this.#file.events[this.#cursor++];
    return startsValue(event) ? event : undefined;
  }

  #read(event: ValueEvent | undefined, depth: number): Value {
    if (!event) return null;
    const anchor = anchorOf(this.#file.source, event);
    if (anchor === undefined || event.type === EVENT_ID.ALIAS) return this.#content(event, depth);
    if (this.#anchors.has(anchor)) {
      throw this.#mistake(event, 'This anchor has the same name as an earlier one.');
    }
    this.#anchors.set(anchor, undefined);
    const [weightBefore, deepestBefore] = [this.#weight, this.#deepest];
    this.#deepest = depth;
    const value = this.#content(event, depth);
    const [weight, height] = [this.#weight - weightBefore, this.#deepest - depth];
    this.#anchors.set(anchor, { value, weight, height });
    this.#deepest = Math.max(this.#deepest, deepestBefore);
    return value;
  }

  #content(event: ValueEvent, depth: number): Value {
    if (event.type === EVENT_ID.ALIAS) return this.#alias(event, depth);
    const { source } = this.#file;
    const tag = event.tagStart < 0 ? undefined : source.slice(event.tagStart, event.tagEnd);
    if (event.type === EVENT_ID.SCALAR) return this.#scalar(event, tag);
    const isMapping = event.type === EVENT_ID.MAPPING;
    if (tag !== undefined && tag !== (isMapping ? '!!map' : '!!seq')) throw this.#badTag(event);
    this.#weight++;
    this.#reach(event, depth + 1);
    if (isMapping) return this.#map(depth + 1);
    const items: Value[] = [];
    for (let item = this.#next(); item; item = this.#next()) {
      items.push(this.#read(item, depth + 1));
    }
    return items;
  }

  #alias(event: ValueEvent, depth: number): Value {
    const anchored = this.#anchors.get(anchorOf(this.#file.source, event) ?? '');
    if (!anchored) {
      const hint = 'Anchors do not cross files. Quote a text that starts with "*".';
      throw this.#mistake(event, 'No complete anchor of this name comes before the alias.', hint);
    }
    this.#weight += anchored.weight;
    this.#aliasedWeight += anchored.weight;
    if (this.#aliasedWeight > limits.aliasedValues) {
      const subject = 'values behind the aliases in this file';
      throw limitExceeded(limits.aliasedValues, subject, () => this.#at(event));
    }
    this.#reach(event, depth + anchored.height);
    return anchored.value;
  }

  #reach(event: ValueEvent, depth: number): void {
    this.#deepest = Math.max(this.#deepest, depth);
    if (depth <= limits.nesting) return;
    throw limitExceeded(limits.nesting, 'levels of nesting here', () => this.#at(event));
  }

  #scalar(event: ScalarEvent, tag: string | undefined): Value {
    const text = textOf(this.#file.source, event);
    this.#weight += weightOfText(text);
    if (tag !== undefined) {
      const tagged = taggedScalar(tag, text);
      if (tagged === undefined) throw this.#badTag(event);
      return tagged;
    }
    const value = event.style === SCALAR_STYLE.PLAIN ? plainScalar(text) : text;
    if (value instanceof Literal && text.includes(':')) {
      const message = 'YAML reads digits joined by colons as one number in base 60.';
      this.#warn(event, 'base-60-number', message, 'Put it in quotes to keep it as text.');
    }
    return value;
  }

  #map(depth: number): ValueMap {
    const map: Record<string, Value> = {};
    const merged: ValueMap[] = [];
    const typedKeys: string[] = [];
    for (let event = this.#next(); event; event = this.#next()) {
      const meaning = this.#read(event, depth);
      const value = this.#read(this.#next(), depth);
      if (isMergeKey(this.#file.source, event)) {
        const maps = isList(value) ? value : [value];
        if (!maps.every(isMap)) throw this.#mistake(event, '"<<" takes a map or a list of maps.');
        for (const other of maps.toReversed()) merged.push(other);
        continue;
      }
      const key = this.#keyText(event, meaning);
      if (typeof meaning !== 'string') typedKeys.push(key);
      if (Object.hasOwn(map, key)) {
        const message = `The key "${key}" is given again, so its earlier value is lost.`;
        this.#warn(event, 'duplicate-key', message, 'Remove or rename one of the two.');
      }
      defineMember(map, key, value);
    }
    const result =
      merged.length === 0 ? map : mapOf([...merged, map].flatMap((it) => Object.entries(it)));
    if (typedKeys.length > 0) this.typedKeys.set(result, typedKeys);
    return result;
  }

  #keyText(event: ValueEvent, meaning: Value): string {
    if (typeof meaning === 'string') return meaning;
    if (event.type === EVENT_ID.SCALAR) return textOf(this.#file.source, event);
    if (meaning instanceof Literal) return meaning.text;
    if (typeof meaning !== 'object') return String(meaning);
    throw this.#mistake(event, 'A key must be a text.', 'Quote a text that starts with "{{".');
  }

  #warn(event: ValueEvent, code: string, message: string, hint: string): void {
    if (this.warnings.length >= limits.diagnostics) return;
    this.warnings.push(warning(code, message, { ...this.#at(event), hint }));
  }

  #badTag(event: ValueEvent): TopoplanError {
    const hint = 'Quote a text that starts with "!".';
    return this.#mistake(event, 'This YAML tag is unknown, or does not fit its value.', hint);
  }

  #mistake(event: ValueEvent, message: string, hint?: string): TopoplanError {
    return failure('invalid-yaml', message, { ...this.#at(event), hint });
  }

  #at(event: ValueEvent): ReturnType<Events['locationAt']> {
    const offset = offsetOf(event);
    const tagStart = event.type === EVENT_ID.ALIAS ? -1 : event.tagStart;
    return this.#file.locationAt(offset >= 0 ? offset : Math.max(tagStart, event.anchorStart));
  }
}
