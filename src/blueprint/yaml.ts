import { TopoplanError, type Diagnostic } from '../model/diagnostic.js';
import type { Value, ValueMap } from '../model/value.js';
import { readEvents } from './yaml/events.js';
import { positionsIn, type LocatePart } from './yaml/positions.js';
import { ValueBuilder } from './yaml/values.js';

export interface ParsedYaml {
  /** Null for an empty file, and when `diagnostics` holds an error. */
  readonly value: Value;
  readonly locate: LocatePart;
  readonly diagnostics: Diagnostic[];
  /** The keys of each map that YAML reads as something other than text, such as `1` and `on`. */
  readonly typedKeys?: ReadonlyMap<ValueMap, readonly string[]>;
}

/** Reads one YAML 1.1 document as PyYAML does. No message quotes a value from the text. */
export function parseYaml(text: string, file: string): ParsedYaml {
  try {
    const builder = new ValueBuilder(readEvents(text, file));
    const value = builder.build();
    const locate = positionsIn(() => readEvents(text, file));
    return { value, locate, diagnostics: builder.warnings, typedKeys: builder.typedKeys };
  } catch (thrown) {
    if (!(thrown instanceof TopoplanError)) throw thrown;
    const locate = () => ({ file, line: 1, column: 1 });
    return { value: null, locate, diagnostics: [...thrown.diagnostics] };
  }
}
