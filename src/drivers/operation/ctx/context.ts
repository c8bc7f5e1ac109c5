import { posix } from 'node:path';
import type { LogLevel } from '../../../model/driver.js';
import type { Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { ScriptParty, ScriptProgram, ScriptStep } from '../../../model/script-program.js';
import { mapMembers, mapOf, member, type Value, type ValueMap } from '../../../model/value.js';
import { membersOf } from '../object.js';
import type { CtxCall, Disk } from '../site.js';
import { formatResult, misuse, parseCommandLine } from './command-line.js';
import { accessProperties, type Write } from './properties.js';
import { readResource } from './resources.js';
import { branch, field, method, refusal, type Part } from './tree.js';

/** What `ctx` tells a script, and reaches on its behalf. */
export interface Surroundings {
  readonly program: ScriptProgram;
  readonly step: ScriptStep;
  readonly phase: string;
  readonly executionId: string;
  readonly retryNumber: number;
  /** The runtime properties that the resource's earlier scripts set. */
  readonly ownProperties: ValueMap;
  readonly blueprintDirectory: string;
  evaluate(expression: Expression): Value;
  log(line: string, level: LogLevel): void;
}

/** How a script has asked for its operation to end. */
export type Verdict =
  | { readonly kind: 'return'; readonly value: Value }
  | { readonly kind: 'abort'; readonly message: string }
  | { readonly kind: 'retry'; readonly message: string; readonly after: number | undefined };

const levels: Readonly<Record<string, LogLevel>> = {
  debug: 'debug',
  info: 'info',
  warn: 'warning',
  warning: 'warning',
  error: 'error',
  exception: 'error',
  critical: 'error',
};

/** Cloudify's `ctx` for one run of one script. It collects writes, and stores nothing itself. */
export class ScriptContext {
  readonly ownWrites = new Map<string, Value>();
  readonly targetWrites = new Map<string, Value>();
  readonly target: ScriptParty | undefined;
  verdict: Verdict | undefined;
  readonly #around: Surroundings;

  constructor(surroundings: Surroundings) {
    const { program, step } = surroundings;
    this.#around = surroundings;
    this.target = step.relationship ? member(program.targets, step.relationship.target) : undefined;
  }

  /** The instance's own runtime properties, with what has been written so far. */
  get ownProperties(): ValueMap {
    const stored = membersOf(this.#around.evaluate(this.#around.program.self.attributes));
    return { ...this.#around.ownProperties, ...stored, ...mapOf(this.ownWrites) };
  }

  async answer(call: CtxCall, disk: Disk): Promise<string | Buffer> {
    const { args, printsJson } = parseCommandLine(call.args);
    const result = await this.#root(call.directory, disk)(args, 'ctx');
    if (!Buffer.isBuffer(result)) return formatResult(result, printsJson);
    return printsJson ? formatResult(result.toString(), true) : result;
  }

  #root(directory: string, disk: Disk): Part {
    const { program, step, phase, executionId, retryNumber } = this.#around;
    return branch({
      ...this.#parties(),
      ...this.#resources(directory, disk),
      ...this.#endings(),
      type: field(() => (this.target ? 'relationship-instance' : 'node-instance')),
      deployment: branch({ id: field(() => program.deployment) }),
      blueprint: branch({ id: field(() => program.blueprint) }),
      workflow_id: field(() => phase),
      execution_id: field(() => executionId),
      operation: branch({
        name: field(() => step.operation),
        retry_number: field(() => retryNumber),
        max_retries: field(() => step.maxRetries),
      }),
      logger: branch(mapMembers(levels, (level) => this.#logger(level))),
    });
  }

  #parties(): Record<string, Part> {
    const { program, ownProperties } = this.#around;
    const self = this.#party(program.self, ownProperties, this.ownWrites);
    if (!this.target) {
      const absent = refusal("exists only in a relationship's operation");
      return { ...self, source: absent, target: absent };
    }
    const ambiguous = refusal(`must follow "source" or "target" in a relationship's operation`);
    const target = this.#party(this.target, {}, this.targetWrites);
    return { node: ambiguous, instance: ambiguous, source: branch(self), target: branch(target) };
  }

  #party(party: ScriptParty, earlier: ValueMap, writes: Map<string, Value>): Record<string, Part> {
    const evaluate = (expression: Expression): Value => this.#around.evaluate(expression);
    const refuseWrite: Write = () => {
      throw misuse("a node's properties are read-only");
    };
    const write: Write = (key, value) => {
      if (writes === this.targetWrites && !party.holder) {
        throw misuse(`${party.node} cannot hold runtime properties`);
      }
      writes.set(key, value);
    };
    const node = branch({
      id: field(() => party.node),
      name: field(() => party.node),
      type: field(() => party.type),
      type_hierarchy: field(() => party.hierarchy),
      properties: (args) =>
        accessProperties(membersOf(evaluate(party.properties)), args, refuseWrite),
    });
    const instance = branch({
      id: field(() => party.id),
      index: field(() => party.index),
      host_ip: field(() => evaluate(party.hostIp)),
      runtime_properties: (args) => {
        const stored = membersOf(evaluate(party.attributes));
        return accessProperties({ ...earlier, ...stored, ...mapOf(writes) }, args, write);
      },
    });
    return { node, instance };
  }

  #logger(level: LogLevel): Part {
    return (args) => {
      const message = args.map(pythonText).join(' ');
      for (const line of message.split(/\r?\n/)) this.#around.log(line, level);
      return null;
    };
  }

  #resources(directory: string, disk: Disk): Record<string, Part> {
    const { blueprintDirectory } = this.#around;
    const read = (name: Value): Buffer => {
      if (typeof name !== 'string') throw misuse('the path of a resource is needed');
      return readResource(blueprintDirectory, name);
    };
    const rendering = refusal('is not supported: topoplan does not render Jinja templates');
    return {
      get_resource: method(['resource_path'], read),
      download_resource: method(['resource_path', 'target_path'], async (name, target) => {
        const content = read(name);
        const path = target
          ? posix.resolve(directory, pythonText(target))
          : posix.join(await disk.makeTemporaryFolder(), posix.basename(pythonText(name)));
        await disk.writeFile(path, content);
        return path;
      }),
      get_resource_and_render: rendering,
      download_resource_and_render: rendering,
    };
  }

  /** Aborting and retrying make the call fail, which stops a script that runs under `set -e`. */
  #endings(): Record<string, Part> {
    const textOf = (message: Value): string => (message === null ? '' : pythonText(message));
    return {
      returns: ([value = null]) => {
        this.#conclude({ kind: 'return', value });
        return null;
      },
      abort_operation: method(['message'], (message) => {
        this.#conclude({ kind: 'abort', message: textOf(message) });
        throw misuse('the operation is aborted');
      }),
      retry_operation: method(['message', 'retry_after'], (message, seconds) => {
        const after = seconds === null ? undefined : Number(pythonText(seconds));
        if (Number.isNaN(after)) throw misuse('retry_after must be a number of seconds');
        this.#conclude({ kind: 'retry', message: textOf(message), after });
        throw misuse('the operation is to be retried');
      }),
    };
  }

  #conclude(verdict: Verdict): void {
    const message = 'ctx may only abort, retry or return once';
    const isRepeated = this.verdict !== undefined;
    this.verdict = isRepeated ? { kind: 'abort', message } : verdict;
    if (isRepeated) throw misuse(message);
  }
}
