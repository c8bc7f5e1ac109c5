import { resolve } from 'node:path';
import { defaultTenant } from '../../../model/composition.js';
import type { LogLevel } from '../../../model/driver.js';
import type { Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { ScriptParty, ScriptProgram, ScriptStep } from '../../../model/script-program.js';
import { mapMembers, member, type Value, type ValueMap } from '../../../model/value.js';
import { membersOf } from '../fields.js';
import { scriptInputs } from '../invocation.js';
import type { CtxCall, Disk } from '../site.js';
import { formatResult, parseCommandLine } from './command-line.js';
import { downloadParts } from './downloads.js';
import { capabilitiesPart, Party, type Cast } from './party.js';
import { readOnly, type Dict } from './properties.js';
import { Resources } from './resources.js';
import { branch, field, fields, refusal, type Part, type Parts } from './tree.js';
import { Verdicts, type Verdict } from './verdict.js';
import { recordingDict, type Writes } from './writes.js';

/** What `ctx` tells a script, and reaches on its behalf. */
export interface Surroundings {
  readonly program: ScriptProgram;
  readonly step: ScriptStep;
  /** The name of the workflow. */
  readonly phase: string;
  readonly executionId: string;
  readonly retryNumber: number;
  /** The runtime properties that the resource's earlier scripts set. */
  readonly ownProperties: ValueMap;
  readonly blueprintDirectory: string;
  /** The project's folder, from which `program.folder` starts. */
  readonly workingDirectory: string;
  evaluate(expression: Expression): Value;
  log(line: string, level: LogLevel): void;
  /** Durably records the writes so far. */
  record(): Promise<void>;
}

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
  readonly ownWrites: Writes = new Map();
  readonly targetWrites: Writes = new Map();
  readonly target: ScriptParty | undefined;
  readonly #around: Surroundings;
  readonly #verdicts = new Verdicts();
  readonly #source: Party;
  readonly #target: Party | undefined;

  constructor(around: Surroundings) {
    const { program, step } = around;
    this.#around = around;
    this.target = step.relationship ? member(program.targets, step.relationship.target) : undefined;
    const cast: Cast = {
      targets: program.targets,
      evaluate: (it) => around.evaluate(it),
      record: () => around.record(),
    };
    this.#source = new Party(program.self, cast, this.#ownDict());
    this.#target = this.target && new Party(this.target, cast, this.#targetDict(this.target));
  }

  get verdict(): Verdict | undefined {
    return this.#verdicts.current;
  }

  /** The instance's own runtime properties, with what has been written so far. */
  get ownProperties(): ValueMap {
    return this.#source.runtimeProperties.read();
  }

  /** None outside a relationship's operation. */
  get targetProperties(): ValueMap {
    return this.#target?.runtimeProperties.read() ?? {};
  }

  /** `ctx` as data, for a template. */
  describe(): ValueMap {
    return this.#describe(0);
  }

  /** `inputs` are those that the script was started with. */
  async answer(call: CtxCall, disk: Disk, inputs: ValueMap): Promise<string | Buffer> {
    const { args, printsJson } = parseCommandLine(call.args);
    const result = await this.#root(call.directory, disk, inputs)(args, 'ctx');
    if (!Buffer.isBuffer(result)) return formatResult(result, printsJson);
    return printsJson ? formatResult(result.toString(), true) : result;
  }

  #stored(party: ScriptParty): ValueMap {
    return membersOf(this.#around.evaluate(party.attributes));
  }

  #ownDict(): Dict {
    const { program, step, ownProperties } = this.#around;
    const stored = (): ValueMap => ({ ...ownProperties, ...this.#stored(program.self) });
    const dict = recordingDict(stored, this.ownWrites);
    const isGoing = program.uninstall.includes(step);
    const isForeign = (key: string): boolean =>
      !Object.hasOwn(ownProperties, key) &&
      !this.ownWrites.has(key) &&
      Object.hasOwn(stored(), key);
    return {
      ...dict,
      write: (key, value) => {
        if (value === undefined && !isGoing && isForeign(key)) {
          const line = `${key} is deleted for this script alone, since a resource or a relationship set it`;
          this.#around.log(line, 'warning');
        }
        dict.write(key, value);
      },
    };
  }

  #targetDict(target: ScriptParty): Dict {
    const stored = (): ValueMap => this.#stored(target);
    return target.holder
      ? recordingDict(stored, this.targetWrites)
      : readOnly(stored, `${target.node} cannot hold runtime properties`);
  }

  #root(directory: string, disk: Disk, inputs: ValueMap): Part {
    const { program, step, blueprintDirectory, workingDirectory } = this.#around;
    const folder =
      program.folder === undefined ? blueprintDirectory : resolve(workingDirectory, program.folder);
    const resources = new Resources(member(program.files, step.sha256) ?? {}, folder);
    const owner = step.relationship?.side === 'target' ? this.#target : undefined;
    return branch({
      ...fields(this.#facts()),
      ...this.#parties(),
      ...downloadParts({ resources, disk, directory, describe: (depth) => this.#describe(depth) }),
      ...this.#verdicts.endings('shell'),
      capabilities: capabilitiesPart(owner ?? this.#source),
      operation: branch({ ...fields(this.#operationFacts()), retry: this.#verdicts.retry }),
      logger: branch(mapMembers(levels, (level) => this.#logger(level))),
      send_event: this.#logger('info'),
      returns: ([value = null], trail) => {
        this.#verdicts.sayOnce({ kind: 'return', value });
        return this.#logger('info')([`${step.key} returned`, value], trail);
      },
      // What the Python package needs, and no script calls.
      python: branch({
        ...this.#verdicts.endings('python'),
        raise: this.#verdicts.raise,
        script: field(() => step.script),
        inputs: field(() => scriptInputs(inputs)),
      }),
    });
  }

  #facts(): ValueMap {
    const { program, step, phase, executionId } = this.#around;
    return {
      type: this.target ? 'relationship-instance' : 'node-instance',
      deployment: {
        id: program.deployment,
        display_name: program.deployment,
        tenant_name: defaultTenant,
      },
      blueprint: { id: program.blueprint },
      tenant_name: defaultTenant,
      workflow_id: phase,
      execution_id: executionId,
      task_id: `${executionId}:${program.self.id}:${step.key}`,
      timeout: step.timeout,
      timeout_recoverable: step.timeoutRecoverable,
    };
  }

  #operationFacts(): ValueMap {
    const { step, retryNumber } = this.#around;
    return {
      name: step.operation,
      retry_number: retryNumber,
      max_retries: (step.onRequest ?? step).maxRetries,
      relationship: step.relationship?.side ?? null,
    };
  }

  #parties(): Parts {
    const own = this.#source.parts();
    if (!this.#target) {
      const absent = refusal("exists only in a relationship's operation");
      return { ...own, source: absent, target: absent };
    }
    const ambiguous = refusal(`must follow "source" or "target" in a relationship's operation`);
    const target = branch(this.#target.parts());
    return { node: ambiguous, instance: ambiguous, source: branch(own), target };
  }

  #describe(depth: number): ValueMap {
    const own = this.#source.describe(depth);
    // A script that reads only its source's relationships has none of its target's.
    const target = this.#target?.describe(this.target?.relationships ? depth : 0);
    const parties = target ? { source: own, target } : own;
    return { ...this.#facts(), operation: this.#operationFacts(), ...parties };
  }

  #logger(level: LogLevel): Part {
    return (args) => {
      const message = args.map(pythonText).join(' ');
      for (const line of message.split(/\r?\n/)) this.#around.log(line, level);
      return null;
    };
  }
}
