import type { Expression } from '../../model/expression.js';
import type { Path } from '../../model/path.js';
import type { Lifecycle } from '../../model/topology.js';
import { isList, meaningOf, type Value } from '../../model/value.js';
import type { Node } from '../blueprint.js';
import { isStep, stepOf } from '../functions/intrinsic.js';
import type { Report } from '../report.js';
import { qualify } from '../syntax/fragment.js';

/** The plain value of a setting, or `undefined` to treat the setting as absent. */
export type ValueOfSetting = (written: Expression, node: Node, key: string) => Value | undefined;

const usual: Lifecycle = { createBeforeDestroy: false, ignoreChanges: [], renamedFrom: [] };

export function readLifecycles(
  nodes: ReadonlyMap<string, Node>,
  valueOf: ValueOfSetting,
  report: Report,
): (node: Node) => Lifecycle {
  const lifecycles = new Map<Node, Lifecycle>();
  const claimants = new Map<string, string>();
  for (const node of nodes.values()) {
    if (Object.keys(node.lifecycle).length === 0) continue;
    const lifecycle = readLifecycle(node, valueOf, report);
    lifecycles.set(node, lifecycle);

    const locate = () => node.locate(['lifecycle', 'renamed_from']);
    for (const former of lifecycle.renamedFrom) {
      const rival = claimants.get(former);
      if (nodes.has(former)) {
        const message = `Node "${node.name}" cannot be renamed from "${former}", which still exists.`;
        report.error('invalid-rename', message, locate);
      } else if (rival !== undefined) {
        const message = `Nodes "${rival}" and "${node.name}" are both renamed from "${former}".`;
        report.error('invalid-rename', message, locate);
      }
      claimants.set(former, node.name);
    }
  }
  return (node) => lifecycles.get(node) ?? usual;
}

function readLifecycle(node: Node, valueOf: ValueOfSetting, report: Report): Lifecycle {
  const read = <T>(key: string, usage: string, convert: (value: Value) => T | undefined) => {
    const value = valueOf(node.lifecycle[key] ?? null, node, key) ?? null;
    const setting = value === null ? undefined : convert(value);
    if (value !== null && setting === undefined) {
      const locate = node.fragment.get('lifecycle').get(key).locateValue;
      report.error('invalid-lifecycle', `${key} must be ${usage}.`, locate);
    }
    return setting;
  };
  const protect = read('protect', 'true or false', flagOf);
  const names = read('renamed_from', "a node's name, or a list of names", namesOf) ?? [];
  const paths = '"all", or a list of paths such as tags.Name or [tags, Name]';
  return {
    ...(protect !== undefined && { protect }),
    createBeforeDestroy: read('create_before_destroy', 'true or false', flagOf) ?? false,
    ignoreChanges: read('ignore_changes', paths, pathsOf) ?? [],
    renamedFrom: [...new Set(names)].map((name) => qualify(name, node.fragment.source)),
  };
}

function flagOf(value: Value): boolean | undefined {
  const meaning = meaningOf(value);
  return typeof meaning === 'boolean' ? meaning : undefined;
}

function namesOf(value: Value): readonly string[] | undefined {
  const names = isList(value) ? value : [value];
  return names.every((name): name is string => typeof name === 'string' && name !== '')
    ? names
    : undefined;
}

function pathsOf(value: Value): Path[] | undefined {
  if (value === 'all') return [[]];
  const paths = isList(value) ? value.map(pathOf) : undefined;
  return paths?.every((path) => path !== undefined) ? paths : undefined;
}

function pathOf(written: Value): Path | undefined {
  if (isList(written)) {
    const steps = written.map(stepOf);
    return steps.length > 0 && steps.every(isStep) ? steps : undefined;
  }
  if (typeof written !== 'string') return undefined;
  const steps = written.replace(/\[(\d+)\]/g, '.$1').split('.');
  if (steps.some((step) => step === '' || /[[\]]/.test(step))) return undefined;
  return steps.map((step) => (/^(?:0|[1-9]\d*)$/.test(step) ? Number(step) : step));
}
