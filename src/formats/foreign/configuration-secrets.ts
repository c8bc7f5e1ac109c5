import { conceal } from '../../model/secret.js';
import { mapChildren, type Value } from '../../model/value.js';
import { at, each, edited, textAt, type Edit } from './editing.js';
import { concealUnmarked } from './secrecy.js';

/** Sensitive attributes, as `.name.name` without indexes. The empty name stands for everything. */
export type MarkedNames = ReadonlySet<string>;

const everything: MarkedNames = new Set(['']);
const nothing: MarkedNames = new Set();

export function isSensitiveVariable(module: Value, name: string): boolean {
  return at(module, 'variables', name, 'sensitive') === true;
}

/**
 * Conceals the constants that end up somewhere sensitive, and passes the others through `rest`.
 * `marked` is by the address of a block, and lacks a block that has no instances.
 */
export function concealConfiguration(
  configuration: Value,
  marked: ReadonlyMap<string, MarkedNames>,
  rest: Edit,
): Value {
  const constants = (expression: Value, names: MarkedNames, name = ''): Value =>
    mapChildren(expression, (child, step) => {
      if (step === 'constant_value') return rest(concealNamed(child, names, name));
      return constants(child, names, names.has(name) ? name : nameAfter(name, step));
    });
  const plain: Edit = (expression) => constants(expression, nothing);
  const sensitive: Edit = (expression) => constants(expression, everything);
  // No mask tells which settings of a provider or provisioner are sensitive.
  const unmasked: Edit = (expressions) => plain(concealUnmarked(expressions));
  const settings = each((holder) => edited(holder, { expressions: unmasked }));

  const module = (value: Value, prefix: string): Value =>
    edited(value, {
      resources: each((block) => {
        const names = marked.get(prefix + textAt(block, 'address'));
        const expressions: Edit = names ? (found) => constants(found, names) : unmasked;
        return edited(block, { expressions, provisioners: settings, for_each_expression: plain });
      }),
      actions: settings,
      variables: each((variable, name) =>
        edited(variable, { default: isSensitiveVariable(value, name) ? conceal : rest }),
      ),
      outputs: each((output) =>
        edited(output, { expression: at(output, 'sensitive') === true ? sensitive : plain }),
      ),
      module_calls: each((call, callName) =>
        edited(call, {
          module: (child) => module(child, `${prefix}module.${callName}.`),
          for_each_expression: plain,
          expressions: each((argument, name) =>
            isSensitiveVariable(at(call, 'module'), name) ? sensitive(argument) : plain(argument),
          ),
        }),
      ),
    });
  return edited(configuration, {
    provider_config: settings,
    root_module: (root) => module(root, ''),
  });
}

function concealNamed(value: Value, names: MarkedNames, name: string): Value {
  if (names.has(name)) return conceal(value);
  return mapChildren(value, (child, step) => concealNamed(child, names, nameAfter(name, step)));
}

function nameAfter(name: string, step: string | number): string {
  return typeof step === 'number' ? name : `${name}.${step}`;
}
