import { failure } from '../../model/diagnostic.js';
import type { Instance } from '../../model/topology.js';
import { passwordType } from '../../model/utility.js';
import { mapOf } from '../../model/value.js';
import type { Mapped, MappingContext } from '../mapping.js';
import { fieldAttribute, givenAttribute } from '../mapping/attributes.js';
import { isEmpty } from '../written/preview.js';
import { earlyBoolean } from '../written/written.js';
import { defaultSecretName, resourceOf, utilityNodeOf } from './utility-node.js';

const recipe = ['length', 'uppercase', 'lowercase', 'digits', 'symbols'];

export function mapPassword(instance: Instance, context: MappingContext): Mapped | undefined {
  const accepted = [...recipe, 'secret_name', 'use_secret_if_exists'];
  const node = utilityNodeOf(instance, 'cfy_extensions', accepted);
  if (!node) return undefined;
  const [given, reuse] = [node.setting('secret_name'), node.setting('use_secret_if_exists')];
  const mayUse = earlyBoolean(reuse) === true;
  if (mayUse && isEmpty(given.value)) {
    throw failure('invalid-property', 'use_secret_if_exists needs a secret_name.', reuse.locate());
  }
  const name = isEmpty(given.value)
    ? defaultSecretName(`ps_${context.deployment}_${instance.id}`)
    : given.value;
  const password = resourceOf(instance, {
    type: passwordType,
    inputs: {
      ...mapOf(recipe.map((it) => [it, node.setting(it).value])),
      secrets: { password: name },
      if_exists: mayUse ? 'use' : 'refuse',
    },
    sources: { ...mapOf(recipe.map((it) => [it, [node.setting(it)]])), secrets: [given] },
    writes: [{ name, path: ['password'], ...(mayUse && { whenShared: { shared: true } }) }],
  });
  const attributes = new Map([
    ['password', fieldAttribute(0, 'password')],
    ['secret_name', givenAttribute(name)],
  ]);
  return { standsFor: node.standsFor, resources: [password], attributes };
}
