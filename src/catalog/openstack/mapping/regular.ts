import type { Expression } from '../../../model/expression.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import type { CloudType, SchemaTable } from '../../cloud/cloud-type.js';
import { isExternal, isExternalTarget } from '../../cloud/ownership.js';
import { regularTypes, type Regular } from '../../cloud/regular.js';
import { dependsOn } from '../../declare/names.js';
import { find, formOf, requireForm, type Finder } from './finding.js';
import { byId, identityOf } from './node.js';
import { isOlder } from './spellings.js';

interface OpenstackRegular extends Omit<Regular, 'tested' | 'implied' | 'lookUp'> {
  readonly ignoreChanges?: readonly string[];
  /** The plugin's word for it. */
  readonly word: string;
  /** For `use_external_resource`. Without one, such a node has only its id. */
  readonly finder?: Finder | ((node: CloudNode, given: Expression) => Handle);
  /** Adds what the plugin does to it whether it is external or not. */
  links?(node: CloudNode, id: Expression, main: Handle | undefined): void;
}

/** Only the older types have a `resource_id`. It is a name, unless the node is external. */
export function resourceId({ instance, creation, properties }: CloudNode): Expression {
  return isOlder(instance)
    ? (creation.take('resource_id') ?? properties.take('resource_id'))
    : null;
}

export function defaultName({ context, instance }: CloudNode, word: string): string {
  return `${word}-${context.origin.deployment}-${instance.id.replaceAll('_', '-')}`;
}

/** What an external node is found by, and the form that it is taken to have if it is late. */
export function wantedBy(node: CloudNode): { given: Expression; isName: boolean } {
  const id = resourceId(node) ?? node.config.take('id');
  const given = id ?? node.config.take('name');
  if (given === null) {
    const needed = isOlder(node.instance) ? 'a resource_id' : 'an id or a name in resource_config';
    throw node.mistake(`With use_external_resource, a node needs ${needed}.`);
  }
  return { given, isName: (formOf(given) ?? (id === null ? 'name' : 'id')) === 'name' };
}

function lookUp(node: CloudNode, { finder, word }: OpenstackRegular): Handle | undefined {
  const { given, isName } = wantedBy(node);
  if (typeof finder === 'function') return finder(node, given);
  if (finder && (finder.id || isName)) {
    // Where nothing that this blueprint makes can hold it up, it may as well be current.
    const isLive = finder.isLive ?? node.relatedBy(dependsOn).every(isExternalTarget);
    return find(node, { ...finder, isLive }, given);
  }
  if (isName)
    requireForm(node, 'id', given, `The provider cannot find a ${word} by name. Give its id.`);
  return undefined;
}

function refer(node: CloudNode, type: OpenstackRegular): void {
  const main = lookUp(node, type);
  const id = main ? main('id') : wantedBy(node).given;
  node.give(identityOf(type.word, id, type.name === undefined ? undefined : main?.(type.name)));
  if (main) node.give(type.attributes?.(main, node) ?? {});
  type.links?.(node, id, main);
}

const owned = regularTypes<Regular & Pick<OpenstackRegular, 'word'>>({
  idProperty: 'id',
  givenId: resourceId,
  implied: () => null,
  importId: byId,
  inputs: (node, { name, word }, inputs) =>
    name === undefined || isNamed(node) ? inputs : { ...inputs, [name]: defaultName(node, word) },
  attributes: (main, { name, word }) =>
    identityOf(word, main('id'), name === undefined ? undefined : main(name)),
  reference: () => ({}),
});

function isNamed(node: CloudNode): boolean {
  return resourceId(node) !== null || node.config.has('name') || node.config.isPartial;
}

/** Releases of the plugin make up different names, so one that is made up counts only at creation. */
export function keptName(node: CloudNode): string[] {
  return isNamed(node) ? [] : ['name'];
}

function questionsOf({ type, id = 'name' }: Finder): SchemaTable {
  return { mode: 'data', type, fields: { id, name: 'name' } };
}

export function regular(type: OpenstackRegular): CloudType {
  const { finder, name, ignoreChanges = [], tables = [] } = type;
  const made = owned({
    ...type,
    tested: 'planned',
    tables: typeof finder === 'object' ? [...tables, questionsOf(finder)] : tables,
    ignoreChanges: (node) => [...ignoreChanges, ...(name === undefined ? [] : keptName(node))],
    companions(node, main, inputs) {
      type.companions?.(node, main, inputs);
      type.links?.(node, main('id'), main);
    },
  });
  return { ...made, build: (node) => (isExternal(node) ? refer(node, type) : made.build(node)) };
}
