import { posix } from 'node:path';
import type { Expression, ExpressionMap, Reference } from './expression.js';
import type { FileTree } from './files.js';
import type { ClusterDescription } from './fleet.js';
import { isMap, member, type ValueMap } from './value.js';

/** The contract between the catalog, which decides what scripts run, and the operation driver. */
export const operationDriver = 'operation';
export const operationType = 'topoplan_operation';

/** The member of a `topoplan_operation`'s value that holds what its scripts have set. */
export const runtimeProperties = 'runtime_properties';

/** The member of a value that is there only while a phase has begun and not ended. */
export const unfinishedMember = 'unfinished';

/** In a planned value: each `operation` that an update runs, and what it `runs_on`. */
export const runsMember = 'runs';

/** In an errand's inputs and planned value: the operations that were asked for. */
export const errandMember = 'run';

/** In a refreshed value: what each `check_drift` that found drift has returned, by key. */
export const driftMember = 'drift';

/** `establish`, for the key `establish:db_1a2b3c:source`. */
export function operationOf(key: string): string {
  return key.replace(/:.*/s, '');
}

/** The id of the target, for the key of a relationship's operation. */
export function linkOf(key: string): string | undefined {
  return /^[^:]+:(.*):(?:source|target)(?::\d+)?$/s.exec(key)?.[1];
}

/** Under `links`, in place of the target's id, once the link is partly undone. */
export const brokenLink = '';

/** Whether a run has stopped amid an object's install, update, uninstall or unlinking. */
export function isHalfDone({ inputs, value }: Record<'inputs' | 'value', ValueMap>): boolean {
  const links = member(inputs, 'links') ?? null;
  const isBroken = isMap(links) && Object.values(links).includes(brokenLink);
  return isBroken || Object.hasOwn(value, unfinishedMember);
}

export type Phase = 'install' | 'update' | 'uninstall';

/** Cloudify's order. A name in brackets is an operation of each of the instance's relationships. */
export const operationOrders: Record<Phase, readonly string[]> = {
  install: [
    'validation.create',
    'precreate',
    'create',
    '(preconfigure)',
    'configure',
    '(postconfigure)',
    'start',
    'host.get_state',
    'monitoring_agent.install',
    'monitoring_agent.start',
    'poststart',
    'monitoring.start',
    '(establish)',
  ],
  update: [
    'preupdate',
    'update',
    'postupdate',
    'update_config',
    'update_apply',
    'update_postapply',
    '(update)',
  ],
  uninstall: [
    'validation.delete',
    'monitoring.stop',
    'prestop',
    'monitoring_agent.stop',
    'monitoring_agent.uninstall',
    'stop',
    '(unlink)',
    'delete',
    'postdelete',
  ],
};

/** The inputs of a `topoplan_operation`: all that a plan compares. */
export type ScriptInputs = {
  readonly node_type: string;
  /** The id of the instance that contains this one. */
  readonly contained_in: string | null;
  readonly properties: ExpressionMap;
  /** For each target of a relationship with operations, by instance id: the `id` of its scripts. */
  readonly links: ExpressionMap;
  /** Each phase's operations, by `ScriptStep.key`. */
  readonly install: ScriptSummaries;
  readonly update: ScriptSummaries;
  readonly uninstall: ScriptSummaries;
};

export type ScriptSummaries = {
  readonly [key: string]: {
    readonly runner: string;
    readonly script: string;
    readonly sha256: string;
    readonly runs_on: string;
    readonly inputs: ExpressionMap;
  };
};

/** The `late` of a `topoplan_operation`: all that running its scripts needs. State stores it. */
export type ScriptProgram = {
  readonly deployment: string;
  readonly blueprint: string;
  /** Present when the instance is placed. */
  readonly cluster?: ClusterDescription;
  /** For a node inside a Component: its blueprint's folder, from the project's. */
  readonly folder?: string;
  /** The instance that the resource belongs to. It is the source of every relationship. */
  readonly self: ScriptParty;
  /** The targets of relationships that have operations or that scripts read, by instance id. */
  readonly targets: { readonly [id: string]: ScriptParty };
  /** Script text by `sha256`, with LF line ends and no byte-order mark. */
  readonly scripts: { readonly [sha256: string]: string };
  /** The further files of the tasks that have any, by `sha256` too. */
  readonly files: { readonly [sha256: string]: FileTree };
  /** Each phase's operations, in the order in which they run. */
  readonly install: readonly ScriptStep[];
  readonly update: readonly ScriptStep[];
  readonly uninstall: readonly ScriptStep[];
};

/** An instance as `ctx` shows it. */
export type ScriptParty = {
  readonly node: string;
  readonly type: string;
  readonly hierarchy: readonly string[];
  readonly id: string;
  readonly index: number;
  readonly properties: Expression;
  /** All its runtime properties as of the last checkpoint, a provider's attributes included. */
  readonly attributes: Expression;
  readonly hostIp: Expression;
  /** For a target: the runtime properties that a relationship's scripts amend. */
  readonly holder: Reference | null;
  /** Present if a script is seen to read them. */
  readonly relationships?: readonly ScriptLink[];
};

export type ScriptLink = {
  readonly type: string;
  readonly hierarchy: readonly string[];
  /** The key in `targets`. */
  readonly target: string;
};

export type ScriptStep = {
  /** Unique within its phase, and stable: `create`, `validation.create`, `establish:db_1a2b3c:source`. */
  readonly key: string;
  /** `cloudify.interfaces.lifecycle.create`. */
  readonly operation: string;
  /** As in `Task`, where `script` is its name. */
  readonly runner: string;
  readonly script: string;
  readonly sha256: string;
  /** Both are to be evaluated just before the task runs. */
  readonly inputs: ExpressionMap;
  readonly settings: ExpressionMap;
  /** For a relationship's operation: the key in `targets`, and whose interface it is in. */
  readonly relationship: { readonly target: string; readonly side: 'source' | 'target' } | null;
  /** Negative for no limit. */
  readonly maxRetries: number;
  /** In seconds, as is `timeout`. */
  readonly retryInterval: number;
  readonly timeout: number | null;
  readonly timeoutRecoverable: boolean;
  /** What holds in their place when a script itself asks for a retry. */
  readonly onRequest?: { readonly maxRetries: number; readonly retryInterval: number };
};

/**
 * In `process.args` and `process.command_prefix`, text is shell text, `{data: VALUE}` never is, and
 * a list of those two is joined into one argument. `args` may also be data as a whole.
 */
export const commandData = 'data';

/** A resource's path as a key of its task's files. Undefined if it leaves the blueprint's folder. */
export function resourceKey(path: string): string | undefined {
  const key = posix.normalize(path).replace(/(?<=.)\/$/, '');
  return posix.isAbsolute(key) || key.split('/')[0] === '..' ? undefined : key;
}

/** A command that is none of install, update and uninstall, as scripts are to see it. */
export interface Workflow {
  /** Cloudify's name for it. */
  readonly name: string;
  /** Whether an uninstall goes on after an operation has failed. */
  readonly ignoresFailure: boolean;
}
