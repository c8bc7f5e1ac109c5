import {
  CHOMPING_MODE,
  getScalarValue,
  EVENT_ID,
  SCALAR_STYLE,
  type AliasEvent,
  type Event,
  type MappingEvent,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml';

/** An event that starts a value. */
export type ValueEvent = ScalarEvent | SequenceEvent | MappingEvent | AliasEvent;

export function startsValue(event: Event | undefined): event is ValueEvent {
  return event !== undefined && event.type !== EVENT_ID.POP && event.type !== EVENT_ID.DOCUMENT;
}

/** The anchor that an event sets or, for an alias, refers to. */
export function anchorOf(source: string, event: ValueEvent): string | undefined {
  return event.anchorStart < 0 ? undefined : source.slice(event.anchorStart, event.anchorEnd);
}

export function isMergeKey(source: string, event: ValueEvent): boolean {
  return (
    event.type === EVENT_ID.SCALAR &&
    event.style === SCALAR_STYLE.PLAIN &&
    event.valueEnd - event.valueStart === 2 &&
    source.startsWith('<<', event.valueStart)
  );
}

/** In PyYAML a block of text ends with a line break only if the file has one there. */
export function textOf(source: string, event: ScalarEvent): string {
  const text = getScalarValue(source, event);
  if (event.valueEnd < source.length || source.endsWith('\n')) return text;
  const isBlock =
    event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK;
  if (!isBlock) return text;
  const lastLine = source.slice(source.lastIndexOf('\n') + 1);
  const isAdded = event.chomping === CHOMPING_MODE.KEEP || lastLine.length > event.indent;
  return isAdded ? text.replace(/\n$/, '') : text;
}

/** Where a value's text starts, or a negative number for a value that has no text. */
export function offsetOf(event: ValueEvent): number {
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart - 1;
  if (event.type !== EVENT_ID.SCALAR) return event.start;
  const isQuoted =
    event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
  return isQuoted ? event.valueStart - 1 : event.valueStart;
}
