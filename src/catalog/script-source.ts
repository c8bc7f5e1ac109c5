import { failure } from '../model/diagnostic.js';
import { sha256 } from '../model/digest.js';
import { fold } from '../model/evaluation.js';
import type { ExpressionMap } from '../model/expression.js';
import type { Operation, Topology } from '../model/topology.js';
import { member } from '../model/value.js';
import { operationsIn, scheduleOf } from './sequences.js';

export const scriptTask = 'script_runner.tasks.run';

/** Where a Cloudify Manager keeps the scripts of its own types. */
export const managerScripts = 'file:///opt/manager/';

export interface Script {
  /** The path as the blueprint gives it, or `(inline)`. */
  readonly name: string;
  readonly text: string;
  readonly sha256: string;
  readonly inputs: ExpressionMap;
}

/** The files that the topology's scripts are in, for the caller to read. */
export function scriptPaths({ instances }: Topology): string[] {
  const paths = instances.flatMap((instance) =>
    operationsIn(scheduleOf(instance)).flatMap(({ operation }) => scriptPathOf(operation) ?? []),
  );
  return [...new Set(paths)].filter((path) => !path.startsWith(managerScripts));
}

const fetchCall =
  /\bctx\s+(?:download|get)[-_]resource\s+(?:"([^"$`\n]+)"|'([^'\n]+)'|([\w./-]+)(?![^\s)`;|&>]))/g;

/** The files that the topology's scripts fetch with `ctx`, where a script spells the path out. */
export function fetchedPaths(
  { instances }: Topology,
  scripts: ReadonlyMap<string, string>,
): string[] {
  const inline = instances
    .flatMap((instance) => operationsIn(scheduleOf(instance)))
    .flatMap(({ operation: { implementation } }) =>
      implementation.kind === 'inline' ? [implementation.text] : [],
    );
  const calls = [...new Set([...scripts.values(), ...inline])].flatMap((text) => [
    ...text.matchAll(fetchCall),
  ]);
  return [...new Set(calls.flatMap(([, double, single, bare]) => double ?? single ?? bare ?? []))];
}

/** A script is named by the implementation, or by an input of the script plugin's own task. */
export function scriptPathOf({ implementation, inputs }: Operation): string | undefined {
  if (implementation.kind === 'script') return implementation.path;
  const isRunner = implementation.kind === 'plugin' && implementation.task === scriptTask;
  const path = isRunner ? fold(member(inputs, 'script_path') ?? null) : undefined;
  return typeof path === 'string' ? path : undefined;
}

/** Gives each operation its script, and digests each text once. */
export class Scripts {
  readonly #files: ReadonlyMap<string, string>;
  readonly #digested = new Map<string, { text: string; sha256: string }>();

  constructor(files: ReadonlyMap<string, string>) {
    this.#files = files;
  }

  /** For an operation in which `findGaps` found none. */
  of(operation: Operation): Script {
    const { implementation } = operation;
    const path = scriptPathOf(operation);
    const raw =
      implementation.kind === 'inline' ? implementation.text : this.#files.get(path ?? '');
    if (raw === undefined) {
      throw failure('missing-script', `The script ${path} does not exist.`, operation.locate());
    }
    const { script_path: _, ...others } = operation.inputs;
    const inputs = implementation.kind === 'plugin' ? others : operation.inputs;
    return { name: path ?? '(inline)', ...this.#digest(raw), inputs };
  }

  /** A checkout on Windows must neither break a script nor plan to run it again. */
  #digest(raw: string): { text: string; sha256: string } {
    const known = this.#digested.get(raw);
    if (known) return known;
    const text = raw.replaceAll('\r\n', '\n');
    const digested = { text, sha256: sha256(text) };
    this.#digested.set(raw, digested);
    return digested;
  }
}
