const collator = new Intl.Collator('en', { numeric: true });

/** As people would: `edge-9` before `edge-10`. */
export function compareNames(a: string, b: string): number {
  return collator.compare(a, b);
}

/** Without what most types of Cloudify or Pulumi have in common. */
export function briefType(type: string): string {
  return type.replace(/^cloudify\.nodes\.|^[\w-]+:[^:]*:/, '');
}

/** A Pulumi URN spells out every ancestor, and so becomes its type and name. */
export function briefAddress(address: string): string {
  const [urn = '', , types = '', ...name] = address.split('::');
  if (!urn.startsWith('urn:pulumi:')) return address;
  return `${briefType(types.slice(types.lastIndexOf('$') + 1))} ${name.join('::')}`;
}
