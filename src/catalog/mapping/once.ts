import type { MappingContext } from '../mapping.js';

/** Makes a memory of answers by key, which lasts as long as one lowering of a topology. */
export function oncePerLowering<T>(): (context: MappingContext, key: unknown, work: () => T) => T {
  const memories = new WeakMap<object, Map<unknown, { readonly answer: T }>>();
  return ({ instances }, key, work) => {
    const memory = memories.get(instances) ?? new Map<unknown, { readonly answer: T }>();
    memories.set(instances, memory);
    const known = memory.get(key) ?? { answer: work() };
    memory.set(key, known);
    return known.answer;
  };
}
