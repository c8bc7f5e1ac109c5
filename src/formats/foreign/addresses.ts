import { instanceKey } from '../../model/address.js';

const key = instanceKey.source;
const moduleStep = new RegExp(String.raw`module\.([^.[]+)(${key})?(?:\.|$)`, 'gy');
const resourceStep = new RegExp(
  String.raw`^((?:data\.|ephemeral\.)?[^.[]+\.[^.[]+)(${key})?(?:\.([^.[]+))?`,
);

/** A name, and the instance key that follows it with its brackets, or nothing. */
export interface Step {
  readonly name: string;
  readonly key: string;
}

/** `module.a[0].module.b.aws_vpc.main["x"]`, taken apart. */
export function splitAddress(address: string): { modules: Step[]; resource: Step } {
  const matches = [...address.matchAll(moduleStep)];
  const length = matches.reduce((sum, [text]) => sum + text.length, 0);
  return {
    modules: matches.map(([, name = '', key = '']) => ({ name, key })),
    resource: splitReference(address.slice(length)),
  };
}

/** `aws_vpc.main[0].id`, `module.net.vpc_id` or `var.name`, up to the first attribute. */
export function splitReference(reference: string): Step & { attribute: string | undefined } {
  const [, name = reference, key = '', attribute] = resourceStep.exec(reference) ?? [];
  return { name, key, attribute };
}

/** What the addresses in a module instance start with. */
export function prefixOf(modules: readonly Step[]): string {
  return modules.map(({ name, key }) => `module.${name}${key}.`).join('');
}

/** The address without any key, which all instances of one block share. */
export function declarationOf(address: string): string {
  const { modules, resource } = splitAddress(address);
  return prefixOf(modules.map(({ name }) => ({ name, key: '' }))) + resource.name;
}

export function keyText(index: string | number | undefined): string {
  return index === undefined ? '' : `[${JSON.stringify(index)}]`;
}

export function objectAddress(address: string, deposed: string | undefined): string {
  return deposed ? `${address} (deposed ${deposed})` : address;
}
