import { warning } from '../../../model/diagnostic.js';
import { Call, type Expression } from '../../../model/expression.js';
import { formatPath } from '../../../model/path.js';
import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import { isKnown } from '../../../model/secret.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType, RefusedType } from '../../cloud/cloud-type.js';
import type { Fields } from '../../cloud/fields.js';
import { ignoreIfExternal, isExternal } from '../../cloud/ownership.js';
import { peek } from '../../written/preview.js';
import { cleanText } from './names.js';
import { ignoreRepetitions } from './request.js';

/** By the name after `cloudify.nodes.gcp.`. */
export type GcpTypes = { readonly [name: string]: CloudType | RefusedType };

/** These only look at the blueprint, as each type does here. */
const validations = [
  'creation_validation',
  'validate_contained_in_network',
  'validate_contained_in',
];

/** The name that the blueprint gives the node, or null. `resource_id` names only what exists. */
export function givenName(node: CloudNode): Expression {
  const name = node.config.take('name');
  return name === null && isExternal(node) ? node.properties.take('resource_id') : name;
}

/** The path of the `selfLink` that Cloudify kept. Else the name, in the provider's project and zone. */
export const bySelfLink: ImportId = ({ property, inputs }) =>
  /projects\/.*/.exec(pythonText(property('selfLink')))?.[0] ??
  property('name') ??
  member(inputs, 'name') ??
  null;

/** The `name` that Cloudify kept, for the services in which that is a whole path. */
export const byName: ImportId = ({ property }) => property('name');

/** A URL in Compute Engine, from the parts that follow the project. */
export function computeUrl(project: Expression, ...rest: readonly Expression[]): Expression {
  return new Call('concat', ['https://www.googleapis.com/compute/v1/projects/', project, ...rest]);
}

/** Accepts, with a warning, members that never reach the service in Cloudify either. */
export function passOver(node: CloudNode, fields: Fields, ...keys: readonly string[]): void {
  for (const key of keys.filter((it) => fields.has(it))) {
    const { path, locate } = fields.written(key);
    const message = `${formatPath(path)} has no effect, as in Cloudify's plugin.`;
    node.context.warn(warning('ignored-property', message, locate()));
  }
}

/** Reads what every type takes. */
export function settleShared(node: CloudNode): void {
  node.bindings.accept(validations);
  ignoreRepetitions(node);
  ignoreIfExternal(node);
  settleResourceId(node);
}

/** For what exists, the plugin takes the one or the other by the type, or fails. */
function settleResourceId(node: CloudNode): void {
  const { properties, config } = node;
  const id = peek(properties.take('resource_id'));
  const name = config.has('name') ? peek(config.peek('name')) : null;
  if (id === null || !isKnown([id, name])) return;
  if (name !== null && cleanText(pythonText(id)) === cleanText(pythonText(name))) return;
  if (!isExternal(node)) passOver(node, properties, 'resource_id');
  else if (name !== null) {
    throw node.mistake('The name and the resource_id of this node differ.', 'Keep one of them.');
  }
}

/** Outside Compute Engine, a name defaults to that of the node. */
export function nameOrNodeId(node: CloudNode): Expression {
  return givenName(node) ?? node.instance.address.node;
}
