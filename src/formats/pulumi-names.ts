import { formatInstance } from '../model/address.js';
import { sha256 } from '../model/digest.js';
import type { StoredConnection, StoredResource } from '../model/state.js';

/** The names that a Pulumi stack goes by. */
export interface StackName {
  readonly project: string;
  readonly deployment: string;
}

export const stackType = 'pulumi:pulumi:Stack';

export function urnOf({ project, deployment }: StackName, type: string, name: string): string {
  return `urn:pulumi:${deployment}::${project}::${type}::${name}`;
}

export function resourceUrn(stack: StackName, resource: StoredResource): string {
  const { instance, part } = resource.address;
  return urnOf(stack, typeToken(resource), formatInstance(instance, part));
}

/** `aws_s3_bucket` is `aws:index/s3Bucket:S3Bucket`, as when Pulumi bridges a provider at run time. */
export function typeToken({ address }: StoredResource): string {
  const [prefix = '', ...rest] = address.type.split('_');
  const words = [...(address.mode === 'data' ? ['get'] : []), ...(rest.length ? rest : [prefix])];
  const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  const lowerName = name.charAt(0).toLowerCase() + name.slice(1);
  return `${prefix}:index/${lowerName}:${address.mode === 'data' ? lowerName : name}`;
}

export function providerToken({ driver }: StoredConnection): string {
  return `pulumi:providers:${driver.includes('/') ? driver.split('/').at(-1) : 'topoplan'}`;
}

/** Pulumi gives a provider a UUID. Ours comes from its name, so that equal states are equal text. */
export function providerId(urn: string): string {
  return sha256(urn).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}
