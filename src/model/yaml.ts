import { TopoplanError, type Diagnostic } from './diagnostic.js';
import type { Value, ValueMap } from './value.js';
import { documentsOf, readEvents } from './yaml/events.js';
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

export type YamlDocument = Pick<ParsedYaml, 'value' | 'locate'>;

/** Reads each document of a file. An empty one is null. There are none when there is an error. */
export function parseYamlDocuments(
  text: string,
  file: string,
): { documents: YamlDocument[]; diagnostics: Diagnostic[] } {
  try {
    const diagnostics: Diagnostic[] = [];
    let builder: ValueBuilder | undefined;
    const documents = documentsOf(readEvents(text, file)).map((events) => {
      builder = new ValueBuilder(events, builder);
      const value = builder.build();
      diagnostics.push(...builder.warnings);
      return { value, locate: positionsIn(() => events) };
    });
    return { documents, diagnostics };
  } catch (thrown) {
    if (!(thrown instanceof TopoplanError)) throw thrown;
    return { documents: [], diagnostics: [...thrown.diagnostics] };
  }
}
