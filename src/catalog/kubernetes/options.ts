import type { Mode } from '../../model/address.js';
import type { ExpressionMap } from '../../model/expression.js';
import type { Path } from '../../model/path.js';
import type { Instance } from '../../model/topology.js';
import { mapOf } from '../../model/value.js';
import { unignorable } from '../mapping/ignored-changes.js';
import { filledMembers, partAt } from '../written/preview.js';
import { earlyBoolean, propertyOf, requireKeys } from '../written/written.js';

/** The options that are inputs of the same names. */
const passedOptions = [
  'namespace',
  'grace_period_seconds',
  'propagation_policy',
  'force_conflicts',
  'timeout',
];

/** These name a custom resource's URL, which the server's discovery gives for its kind. */
const customOptions = ['group', 'version', 'plural'];

/** How a node treats its objects: their mode, and every input but the manifest. */
export function treatmentOf(instance: Instance): { mode: Mode; inputs: ExpressionMap } {
  const options = propertyOf(instance, 'options');
  requireKeys(options, [...passedOptions, ...customOptions]);
  const isSet = (name: string) => earlyBoolean(propertyOf(instance, name));
  const isExternal = isSet('use_external_resource') === true;
  if (isExternal && !isSet('create_if_missing')) {
    return {
      mode: 'data',
      inputs: filledMembers({ namespace: partAt(options.value, 'namespace') }),
    };
  }
  const refuses = isSet('use_if_exists') === false;
  const inputs = filledMembers({
    ...mapOf(passedOptions.map((name) => [name, partAt(options.value, name)])),
    if_exists: isExternal ? 'leave' : refuses ? 'refuse' : null,
    wait: propertyOf(instance, 'validate_resource_status').value,
  });
  return { mode: 'managed', inputs };
}

/** Under `file` and `files`, a path leads into each document, as it does under `definition`. */
export function ignoredInputs(instance: Instance): Path[] {
  return instance.lifecycle.ignoreChanges.flatMap((path): Path[] => {
    const [property, ...rest] = path;
    const [next] = rest;
    if (property === undefined) return [[]];
    if (property === 'definition') return [['manifest', ...rest]];
    if (property === 'validate_resource_status') return [['wait']];
    if (property === 'options') return next ? [rest] : passedOptions.map((name) => [name]);
    const isSource =
      typeof next === 'number' || next === 'resource_path' || next === 'template_variables';
    if ((property === 'file' || property === 'files') && !isSource) return [['manifest', ...rest]];
    throw unignorable(
      instance,
      path,
      'Name a field of the object, such as definition.spec.replicas or file.spec.replicas.',
    );
  });
}
