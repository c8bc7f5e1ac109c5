import { failure, type Locate, type TopoplanError } from './diagnostic.js';

/** Far above real use, and low enough that a runaway blueprint is refused at once. */
export const limits = {
  /** Characters in one file. */
  fileSize: 16 * 1024 * 1024,
  lines: 1_000_000,
  /** Colons, list dashes, commas and opening brackets in one file. */
  separators: 400_000,
  /** Levels of lists and maps in one file, aliases expanded. */
  nesting: 100,
  /** Values that aliases may add to one file. */
  aliasedValues: 2_000_000,
  importDepth: 50,
  importedFiles: 1000,
  /** Levels of `derived_from`, of data types within data types, and of groups within groups. */
  inheritance: 100,
  /** Values that defaults may fill in, besides `defaultsPerNode` for each node. */
  defaults: 500_000,
  defaultsPerNode: 500,
  /** Values in all nodes, defaults filled in, besides `valuesPerNode` for each node. */
  nodeValues: 3_000_000,
  valuesPerNode: 1000,
  /** Values in the result of one function. */
  resultValues: 1_000_000,
  /** Levels of lists, maps and functions in the result of one function. */
  resultDepth: 400,
  /** Values in the results of all functions together. */
  totalResultValues: 10_000_000,
  /** Characters in the texts that functions make. */
  totalResultCharacters: 100_000_000,
  /** Values in the expressions that read attributes, over all instances. */
  attributeValues: 2_000_000,
  instances: 100_000,
  /** Indexes in all addresses together, which grow with the depth of containment. */
  addressIndexes: 5_000_000,
  /** Relationships between instances. */
  links: 500_000,
  /** Errors that are reported, and warnings likewise. */
  diagnostics: 1000,
} as const;

/** How many values a text counts as. */
export function weightOfText(text: string): number {
  return 1 + (text.length >> 4);
}

/** `subject` completes "There are more than 100 ...". */
export function limitExceeded(limit: number, subject: string, locate?: Locate): TopoplanError {
  const count = String(limit).replace(/\B(?=(\d{3})+$)/g, ',');
  return failure('limit-exceeded', `There are more than ${count} ${subject}.`, {
    ...locate?.(),
    hint: 'docs/limits.md lists the limits on the size of a blueprint.',
  });
}
