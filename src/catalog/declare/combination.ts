import type { Declarations } from '../../model/library.js';
import { mapOf } from '../../model/value.js';

/** Joins the parts of a plugin. Where two declare the same name, the later one wins. */
export function combine(...parts: readonly Declarations[]): Declarations {
  return {
    plugins: join(parts.map((part) => part.plugins)),
    dataTypes: join(parts.map((part) => part.dataTypes)),
    nodeTypes: join(parts.map((part) => part.nodeTypes)),
    relationships: join(parts.map((part) => part.relationships)),
    workflows: join(parts.map((part) => part.workflows)),
  };
}

type Section<T> = { readonly [name: string]: T };

function join<T>(sections: readonly (Section<T> | undefined)[]): Section<T> {
  return mapOf(sections.flatMap((section) => Object.entries(section ?? {})));
}
