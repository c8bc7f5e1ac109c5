import { failure, warning } from '../../model/diagnostic.js';
import { concealExpression, type Expression } from '../../model/expression.js';
import type { Instance } from '../../model/topology.js';
import { fileType, keyType, type IfExists } from '../../model/utility.js';
import { mapOf } from '../../model/value.js';
import { words } from '../declare/properties.js';
import type { Mapped, MappedResource, MappingContext } from '../mapping.js';
import { fieldAttribute, givenAttribute } from '../mapping/attributes.js';
import { isEmpty, peek } from '../written/preview.js';
import { earlyBoolean, inside, propertyOf, requireKeys, type Written } from '../written/written.js';
import {
  defaultSecretName,
  joined,
  referenceTo,
  resourceOf,
  utilityNodeOf,
} from './utility-node.js';

const configKeys = words(
  'key_name private_key_path public_key_path comment passphrase',
  'algorithm bits openssh_format use_secret_store use_secrets_if_exist',
);
const exportInputs = ['store_public_key_material', 'store_private_key_material'] as const;
const defaultPublicPath = '~/.ssh/id_rsa.pub';

export function mapKey(instance: Instance, context: MappingContext): Mapped | undefined {
  const node = utilityNodeOf(instance, 'keys', ['resource_config', ...exportInputs]);
  if (!node) return undefined;
  const config = node.setting('resource_config');
  requireKeys(config, configKeys);
  const format = inside(config, 'openssh_format');
  if (earlyBoolean(format) === false) {
    throw failure('invalid-property', 'openssh_format must be true.', format.locate());
  }
  const name = secretNameOf(instance, config, context);
  const key = keyResource(instance, config, name);
  const files = keyFiles(instance, config, key, context);
  const [showsPublic, showsPrivate] = exportInputs.map((it) =>
    earlyBoolean(inside(node.inputs, it)),
  );
  const attributes = new Map(
    files.map(({ part }, index) => [`${part}_key_path`, fieldAttribute(index + 1, 'path')]),
  );
  if (showsPublic !== false) attributes.set('public_key_export', fieldAttribute(0, 'public_key'));
  if (showsPrivate) attributes.set('private_key_export', fieldAttribute(0, 'private_key'));
  if (name !== undefined) attributes.set('secret_key_name', givenAttribute(name));
  return { standsFor: node.standsFor, resources: [key, ...files], attributes };
}

function isOn(instance: Instance, config: Written, flag: string): boolean {
  return [inside(config, flag), propertyOf(instance, flag)].some((it) => earlyBoolean(it));
}

/** Undefined for a key that is not stored as secrets. */
function secretNameOf(
  instance: Instance,
  config: Written,
  context: MappingContext,
): Expression | undefined {
  if (!isOn(instance, config, 'use_secret_store')) {
    const isRuledOut = earlyBoolean(propertyOf(instance, 'use_secret_store')) === false;
    if (!isRuledOut || ifExistsOf(instance, config) === 'refuse') return undefined;
    const message = 'A key that exists is found only with use_secret_store.';
    throw failure('invalid-property', message, {
      ...propertyOf(instance, 'use_secret_store').locate(),
      hint: 'To take over a key in a file, use "topoplan import".',
    });
  }
  const { value } = inside(config, 'key_name');
  if (!isEmpty(value)) return value;
  const stray = propertyOf(instance, 'key_name');
  if (!isEmpty(stray.value)) {
    const message = 'key_name counts only inside resource_config, as in Cloudify.';
    context.warn(warning('ignored-property', message, stray.locate()));
  }
  return defaultSecretName(`${context.deployment}-${instance.id}`);
}

function ifExistsOf(instance: Instance, config: Written): IfExists {
  if (earlyBoolean(propertyOf(instance, 'use_external_resource'))) return 'require';
  return isOn(instance, config, 'use_secrets_if_exist') ? 'use' : 'refuse';
}

function keyResource(instance: Instance, config: Written, name?: Expression): MappedResource {
  const [algorithm, bits] = [inside(config, 'algorithm'), inside(config, 'bits')];
  const passphrase = inside(config, 'passphrase');
  const ifExists = ifExistsOf(instance, config);
  const names = (name === undefined ? [] : ['private', 'public']).map(
    (half) => [`${half}_key`, joined(name ?? null, `_${half}`)] as const,
  );
  const whenShared = ifExists === 'refuse' ? undefined : { shared: true };
  const hasPassphrase = !isEmpty(passphrase.value);
  return resourceOf(instance, {
    type: keyType,
    inputs: {
      algorithm: algorithm.value ?? 'RSA',
      bits: bits.value ?? 2048,
      passphrase: hasPassphrase ? concealExpression(passphrase.value) : null,
      secrets: mapOf(names),
      if_exists: ifExists,
    },
    sources: {
      algorithm: [algorithm],
      bits: [bits],
      passphrase: [passphrase],
      secrets: [inside(config, 'key_name')],
    },
    sensitive: hasPassphrase ? [passphrase.value] : [],
    writes: names.map(([field, secret]) => ({ name: secret, path: [field], whenShared })),
  });
}

/**
 * The plugin writes over the default public path and deletes it afterwards, which on a manager is
 * nobody's key. Here it is the user's, so it counts only beside its own private half.
 */
function keyFiles(
  instance: Instance,
  config: Written,
  key: MappedResource,
  context: MappingContext,
): MappedResource[] {
  const privatePath = inside(config, 'private_key_path');
  const publicPath = inside(config, 'public_key_path');
  const [comment, passphrase] = [inside(config, 'comment'), inside(config, 'passphrase')];
  const isDefault =
    peek(publicPath.value) === defaultPublicPath &&
    peek(joined(privatePath.value, '.pub')) !== defaultPublicPath;
  const file = (
    part: string,
    path: Written,
    option: Written,
    mode: string,
    content: Expression,
  ) => {
    if (isEmpty(path.value) || (path === publicPath && isDefault)) {
      const message = `${option.path.at(-1)} applies only to the file at ${path.path.at(-1)}, and there is none.`;
      if (!isEmpty(option.value))
        context.warn(warning('ignored-property', message, option.locate()));
      return [];
    }
    const inputs = { path: path.value, content, mode, is_key: true };
    return [resourceOf(instance, { type: fileType, part, inputs, sources: { path: [path] } })];
  };
  const pem = isEmpty(passphrase.value) ? 'private_key' : 'encrypted_private_key';
  const remark = isEmpty(comment.value) ? [] : [' ', comment.value];
  const line = joined(referenceTo(instance, key, 'public_key'), ...remark, '\n');
  return [
    ...file('private', privatePath, passphrase, '600', referenceTo(instance, key, pem)),
    ...file('public', publicPath, comment, '644', line),
  ];
}
