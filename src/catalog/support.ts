import { error, warning, type Diagnostic, type Locate } from '../model/diagnostic.js';
import { sameValue } from '../model/equality.js';
import { fold } from '../model/evaluation.js';
import {
  Call,
  isConstant,
  isExpressionMap,
  termsOf,
  type Expression,
} from '../model/expression.js';
import { pureFunctions } from '../model/functions.js';
import { formatInstance } from '../model/address.js';
import type { Instance, Operation, Operations, Topology } from '../model/topology.js';
import type { Value } from '../model/value.js';
import { managerScripts, scriptPathOf, scriptTask } from './script-source.js';
import { installOperations } from './sequences.js';

export function supportOfTask(plugin: string, task: string): boolean {
  return plugin === 'script' && task === scriptTask;
}

/** For each built-in node and relationship type, the plugins whose tasks its own operations are. */
export type TaskOwners = ReadonlyMap<string, ReadonlySet<string>>;

export interface SupportContext {
  /** The text of each script that has been read, by path. */
  readonly scripts: ReadonlyMap<string, string>;
  readonly owners: TaskOwners;
  /** The names of the blueprint's own workflows. */
  readonly workflows: readonly string[];
}

/** A message names the cause and never the node, so that an audit can count blueprints by it. */
interface Gap {
  readonly code: string;
  readonly message: string;
  readonly hint: string;
  readonly locate: Locate;
}

/**
 * All that a topology uses and topoplan has no implementation for. It is an error if apply or
 * destroy would need it, and a warning if only an operation outside them would.
 */
export function findGaps(topology: Topology, context: SupportContext): Diagnostic[] {
  const instances = new Map(topology.instances.map((it) => [formatInstance(it.address), it]));
  const nodes = new Map(topology.instances.map((it) => [it.address.node, it]));
  const hostOf = (instance?: Instance): Instance | undefined => instances.get(instance?.host ?? '');
  const gaps: Diagnostic[] = [];
  const expressions: Expression[] = [
    ...topology.outputs.map(({ value }) => value),
    ...topology.providers.map(({ settings }) => settings),
  ];

  for (const instance of nodes.values()) {
    const found = new Map<string, { gap: Gap; isNeeded: boolean }>();
    const check = (operations: Operations, owner: Owner, host: Instance | undefined): void => {
      for (const [name, operation] of operations) {
        const isNeeded = installOperations.includes(name);
        if (isNeeded) expressions.push(operation.inputs);
        const gap = taskGap(operation, owner, context) ?? scriptGap(operation, host, context);
        if (gap && !found.get(gap.message)?.isNeeded) found.set(gap.message, { gap, isNeeded });
      }
    };
    const typed = { kind: 'Node', hierarchy: instance.hierarchy, locate: instance.locate } as const;
    check(instance.operations, typed, hostOf(instance));
    for (const { hierarchy, locate, target, ...relationship } of instance.relationships) {
      const owner = { kind: 'Relationship', hierarchy, locate } as const;
      check(relationship.sourceOperations, owner, hostOf(instance));
      check(relationship.targetOperations, owner, hostOf(instances.get(target)));
    }
    for (const { gap, isNeeded } of found.values()) {
      const { code, message, hint, locate } = gap;
      gaps.push((isNeeded ? error : warning)(code, message, { ...locate(), hint }));
    }
    expressions.push(instance.properties, instance.providerSettings ?? null);
  }
  return [...gaps, ...workflowGaps(context.workflows), ...functionGaps(expressions)];
}

interface Owner {
  readonly kind: 'Node' | 'Relationship';
  readonly hierarchy: readonly string[];
  readonly locate: Locate;
}

function taskGap(operation: Operation, owner: Owner, { owners }: SupportContext): Gap | undefined {
  const { implementation, locate } = operation;
  if (implementation.kind !== 'plugin') return undefined;
  const { plugin, task } = implementation;
  // There is no agent to install, and nothing else needs one.
  if (plugin === 'agent') return undefined;
  const path = scriptPathOf(operation);
  if (path !== undefined && !path.startsWith(managerScripts)) return undefined;

  const hint = 'Use a Terraform provider\'s resource, by a "provider:" import, or a shell script.';
  const type = owner.hierarchy.findLast((name) => owners.has(name));
  if (type !== undefined && owner.hierarchy.some((name) => owners.get(name)?.has(plugin))) {
    const message = `${owner.kind} type ${type} is not supported.`;
    return { code: 'unsupported-type', message, hint, locate: () => owner.locate(['type']) };
  }
  const message = supportOfTask(plugin, task)
    ? 'A script whose path is not known before apply is not supported.'
    : `The plugin task ${plugin}.${task} is not supported.`;
  return { code: 'unsupported-operation', message, hint, locate };
}

const missingFromCtx =
  /\bctx\b.*\b((?:download|get)[-_]resource[-_]and[-_]render|download[-_]directory|instance relationships)\b/;
const pythonImport = /^(import \w|from [\w.]+ import )/m;

/** The language of a script that is not run as a program of its own. An inline one has no path. */
export function foreignLanguageOf(path: string | undefined, text = ''): string | undefined {
  if (path?.endsWith('.ps1')) return 'PowerShell';
  const isPython =
    path === undefined ? !text.startsWith('#!') && pythonImport.test(text) : path.endsWith('.py');
  return isPython || /^(from|import) cloudify\b/m.test(text) ? 'Python' : undefined;
}

function scriptGap(
  operation: Operation,
  host: Instance | undefined,
  { scripts }: SupportContext,
): Gap | undefined {
  const { implementation, locate } = operation;
  const path = scriptPathOf(operation);
  if (path === undefined && implementation.kind !== 'inline') return undefined;
  const text =
    implementation.kind === 'inline' ? implementation.text : (scripts.get(path ?? '') ?? '');
  const gap = (subject: string, hint: string): Gap => ({
    code: 'unsupported-operation',
    message: `${subject} is not supported.`,
    hint,
    locate,
  });

  const language = foreignLanguageOf(path, text);
  if (language) return gap(`A ${language} script`, 'Call it from a shell script, which has ctx.');
  if (host && operation.executor !== 'central_deployment_agent' && !isThisMachine(host)) {
    const hint = `It is meant for "${host.address.node}". To run it here, set "executor: central_deployment_agent".`;
    return gap('A script that runs on a host', hint);
  }
  const method = missingFromCtx.exec(text.replace(/^\s*#.*/gm, ''))?.[1]?.replaceAll('-', '_');
  return method === undefined
    ? undefined
    : gap(`"ctx ${method}"`, 'docs/scripts.md lists what ctx has.');
}

/** A host with no agent and no other address is how a blueprint for Cloudify's local runner says "here". */
function isThisMachine({ properties }: Instance): boolean {
  const { agent_config: agent, install_agent: installs, ip } = fold(properties);
  const is = (value: Expression = null, ...options: Value[]): boolean =>
    isConstant(value) && options.some((option) => sameValue(value, option));
  const hasNoAgent =
    is(installs, false) || (isExpressionMap(agent) && is(agent.install_method, 'none'));
  return hasNoAgent && is(ip, null, '', 'localhost', '127.0.0.1', '::1');
}

/** To apply in Cloudify's usual order where a blueprint has its own would be a guess. */
function workflowGaps(workflows: readonly string[]): Diagnostic[] {
  if (workflows.length === 0) return [];
  const isNeeded = workflows.includes('install') || workflows.includes('uninstall');
  const hint = `The blueprint has its own ${workflows.join(', ')}.`;
  return [
    (isNeeded ? error : warning)('unsupported-workflow', 'A custom workflow is not supported.', {
      hint,
    }),
  ];
}

/** These read other deployments, or a manager. */
function functionGaps(expressions: readonly Expression[]): Diagnostic[] {
  return termsOf(expressions).flatMap((term) => {
    if (!(term instanceof Call) || pureFunctions.has(term.name)) return [];
    if (term.name === 'attribute' || term.name === 'get_secret') return [];
    const hint = 'Pass the value in as an input.';
    return [
      error('unsupported-function', `The function ${term.name} is not supported.`, {
        ...term.locate?.(),
        hint,
      }),
    ];
  });
}
