import { appendTo } from '../../model/graph.js';
import { conceal } from '../../model/secret.js';
import { isList, isMap, type Value, type ValueMap } from '../../model/value.js';
import { declarationOf } from './addresses.js';
import {
  concealConfiguration,
  isSensitiveVariable,
  type MarkedNames,
} from './configuration-secrets.js';
import { at, each, edited, listAt, mapAt, textAt, type Edit } from './editing.js';
import { concealAttributes, marksAnything } from './masks.js';
import { copyConcealer } from './secrecy.js';

/**
 * What `show -json` printed, with a `Secret` for each sensitive value. Terraform writes them all in
 * the clear, several times over, and marks only some of those places.
 */
export function concealShown(json: ValueMap): ValueMap {
  const marks = marksOf(json);
  const marked = concealMarked(json, marks, (value) => value);
  return concealMarked(marked, marks, copyConcealer(marked)) as ValueMap;
}

interface Marks {
  /** Every mask that the file has for an address, whichever side and part it is given for. */
  readonly masks: ReadonlyMap<string, readonly Value[]>;
  readonly attributes: ReadonlyMap<string, MarkedNames>;
  readonly outputs: ReadonlySet<string>;
}

function marksOf(json: ValueMap): Marks {
  const masks = new Map<string, Value[]>();
  const attributes = new Map<string, Set<string>>();
  const note = (entry: Value, found: readonly Value[]): void => {
    const address = textAt(entry, 'address');
    const declaration = declarationOf(address);
    const names = attributes.get(declaration) ?? new Set<string>();
    attributes.set(declaration, names);
    for (const mask of found.filter(marksAnything)) {
      appendTo(masks, address, mask);
      for (const name of markedNames(mask, '')) names.add(name);
    }
  };
  const noteModule = (module: Value): void => {
    for (const entry of listAt(module, 'resources')) note(entry, [at(entry, 'sensitive_values')]);
    listAt(module, 'child_modules').forEach(noteModule);
  };
  const sides = (change: Value): Value[] => [
    at(change, 'before_sensitive'),
    at(change, 'after_sensitive'),
  ];

  const states = [
    at(json, 'values'),
    at(json, 'planned_values'),
    at(json, 'prior_state', 'values'),
  ];
  for (const values of states) noteModule(at(values, 'root_module'));
  const changes = [
    ...listAt(json, 'resource_changes'),
    ...listAt(json, 'resource_drift'),
    ...listAt(json, 'deferred_changes').map((deferred) => at(deferred, 'resource_change')),
  ];
  for (const entry of changes) note(entry, sides(at(entry, 'change')));

  const outputs = [...states, at(json, 'configuration', 'root_module')]
    .flatMap((holder) => Object.entries(mapAt(holder, 'outputs')))
    .concat(Object.entries(mapAt(json, 'output_changes')))
    .filter(([, output]) => marksAnything([at(output, 'sensitive'), ...sides(output)]));
  return { masks, attributes, outputs: new Set(outputs.map(([name]) => name)) };
}

function markedNames(mask: Value, name: string): string[] {
  if (isList(mask)) return mask.flatMap((item) => markedNames(item, name));
  if (!isMap(mask)) return mask === true ? [name] : [];
  return Object.entries(mask).flatMap(([key, part]) => markedNames(part, `${name}.${key}`));
}

/** Conceals what is marked, and passes every other value through `rest`. */
function concealMarked(json: Value, marks: Marks, rest: Edit): Value {
  const attributesOf = (entry: Value): Edit => {
    const masks = marks.masks.get(textAt(entry, 'address')) ?? [];
    return (value) => rest(masks.reduce(concealAttributes, value));
  };
  const outputEdit = (name: string): Edit => (marks.outputs.has(name) ? conceal : rest);
  const change: Edit = (entry) => {
    const side = attributesOf(entry);
    const extras = { importing: rest, generated_config: rest, replace_paths: rest };
    const identities = { before_identity: rest, after_identity: rest };
    return edited(entry, {
      change: (it) => edited(it, { before: side, after: side, ...extras, ...identities }),
    });
  };
  const module: Edit = (value) =>
    edited(value, {
      resources: each((entry) => edited(entry, { values: attributesOf(entry), identity: rest })),
      child_modules: each(module),
    });
  const values: Edit = (value) =>
    edited(value, {
      root_module: module,
      outputs: each((output, name) => edited(output, { value: outputEdit(name) })),
    });
  const checks = each((check) =>
    edited(check, { instances: each((it) => edited(it, { problems: rest })), error_message: rest }),
  );
  const action: Edit = (entry) =>
    edited(entry, {
      config_values: (it) => rest(concealAttributes(it, at(entry, 'config_sensitive'))),
    });
  const root = at(json, 'configuration', 'root_module');
  return edited(json, {
    values,
    checks,
    condition_results: checks,
    planned_values: values,
    prior_state: (state) => edited(state, { values, checks }),
    resource_changes: each(change),
    resource_drift: each(change),
    deferred_changes: each((deferred) => edited(deferred, { resource_change: change })),
    action_invocations: each(action),
    deferred_action_invocations: each((it) => edited(it, { action_invocation: action })),
    output_changes: each((output, name) =>
      edited(output, { before: outputEdit(name), after: outputEdit(name) }),
    ),
    variables: each((variable, name) =>
      edited(variable, { value: isSensitiveVariable(root, name) ? conceal : rest }),
    ),
    configuration: (configuration) => concealConfiguration(configuration, marks.attributes, rest),
  });
}
