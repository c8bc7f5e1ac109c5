import { createHash } from 'node:crypto';
import { failure, type TopoplanError } from '../model/diagnostic.js';
import { fold } from '../model/evaluation.js';
import {
  isConstant,
  isExpressionMap,
  type Expression,
  type ExpressionMap,
} from '../model/expression.js';
import { sameValue } from '../model/equality.js';
import type { Instance, Operation, Topology } from '../model/topology.js';
import { member, type Value } from '../model/value.js';
import { operationsIn, scheduleOf, type Scheduled } from './sequences.js';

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
    operationsIn(scheduleOf(instance)).flatMap(({ operation }) => pathOf(operation) ?? []),
  );
  return [...new Set(paths)];
}

/** A script is named by the implementation, or by an input of the script plugin's own task. */
function pathOf({ implementation, inputs }: Operation): string | undefined {
  if (implementation.kind === 'script') return implementation.path;
  const isRunner =
    implementation.kind === 'plugin' && implementation.task === 'script_runner.tasks.run';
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

  /** Throws for an operation that cannot be run here. */
  of({ name: operationName, operation }: Scheduled): Script {
    const { implementation } = operation;
    const path = pathOf(operation);
    if (path === undefined && implementation.kind === 'plugin') {
      const task = `${implementation.plugin}.${implementation.task}`;
      throw unsupported(
        operation,
        `"${operationName}" is the plugin task ${task}`,
        'Use a provider resource or a shell script.',
      );
    }
    const raw =
      implementation.kind === 'inline' ? implementation.text : this.#files.get(path ?? '');
    if (raw === undefined) {
      throw failure('missing-script', `The script ${path} does not exist.`, operation.locate());
    }
    const { text, sha256 } = this.#digest(raw);
    const language = foreignLanguage(path, text);
    if (language) {
      throw unsupported(
        operation,
        `"${operationName}" is a ${language} script`,
        'Call it from a shell script.',
      );
    }
    const { script_path: _, ...others } = operation.inputs;
    const inputs = implementation.kind === 'plugin' ? others : operation.inputs;
    return { name: path ?? '(inline)', text, sha256, inputs };
  }

  /** A checkout on Windows must neither break a script nor plan to run it again. */
  #digest(raw: string): { text: string; sha256: string } {
    const known = this.#digested.get(raw);
    if (known) return known;
    const text = raw.replaceAll('\r\n', '\n');
    const digested = { text, sha256: createHash('sha256').update(text).digest('hex') };
    this.#digested.set(raw, digested);
    return digested;
  }
}

function foreignLanguage(path: string | undefined, text: string): string | undefined {
  if (path?.endsWith('.ps1')) return 'PowerShell';
  const isInlinePython = !text.startsWith('#!') && /^(import \w|from [\w.]+ import )/m.test(text);
  return (path === undefined ? isInlinePython : path.endsWith('.py')) ? 'Python' : undefined;
}

/**
 * A script that is meant for a host must never run here. A host without an agent, at no address but
 * this machine's, is how a blueprint for Cloudify's local runner says "here".
 */
export function requireLocal({ name, operation }: Scheduled, host: Instance | undefined): void {
  if (!host || operation.executor === 'central_deployment_agent') return;
  const { agent_config: agent, install_agent: installs, ip } = fold(host.properties);
  const is = (value: Expression = null, ...options: Value[]): boolean =>
    isConstant(value) && options.some((option) => sameValue(value, option));
  const hasNoAgent =
    is(installs, false) || (isExpressionMap(agent) && is(agent.install_method, 'none'));
  if (hasNoAgent && is(ip, null, '', 'localhost', '127.0.0.1', '::1')) return;
  throw unsupported(
    operation,
    `"${name}" is meant to run on the host "${host.address.node}"`,
    'If it should run on this machine, give it "executor: central_deployment_agent".',
  );
}

function unsupported(operation: Operation, fact: string, hint: string): TopoplanError {
  const message = `Operation ${fact}, which topoplan does not support.`;
  return failure('unsupported-operation', message, { ...operation.locate(), hint });
}
