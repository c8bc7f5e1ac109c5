import type { InstanceAddress, Mode, ResourceAddress } from '../address.js';

/** A resource's address as its own root module spells it, taken apart. */
export interface InnerAddress {
  readonly modules: readonly Step[];
  /** `module.net[0]`, or empty in the root module. */
  readonly modulePath: string;
  readonly mode: Mode;
  readonly type: string;
  readonly resource: Step;
  /** The key of an old object that a replacement has left over. */
  readonly deposed: string | undefined;
}

interface Step {
  readonly name: string;
  readonly key: string | number | undefined;
}

const step = String.raw`([^.[\s]+)(?:\[(\d+|"(?:[^"\\]|\\.)*")\])?`;
const moduleStep = new RegExp(String.raw`module\.${step}\.`, 'gy');
const resourceStep = new RegExp(String.raw`^(data\.)?([^.]+)\.${step}(?: \(deposed (\w+)\))?$`);

export function parseInnerAddress(text: string): InnerAddress {
  const matches = [...text.matchAll(moduleStep)];
  const prefix = matches.map(([whole]) => whole).join('');
  const [, data, type, name, key, deposed] = resourceStep.exec(text.slice(prefix.length)) ?? [];
  if (type === undefined || name === undefined) throw new Error(`${text} is no address.`);
  return {
    modules: matches.map((match) => ({ name: match[1] ?? '', key: keyFrom(match[2]) })),
    modulePath: prefix.slice(0, -1),
    mode: data ? 'data' : 'managed',
    type,
    resource: { name, key: keyFrom(key) },
    deposed,
  };
}

/** False for text that is no resource's address. */
export function isDataAddress(text: string): boolean {
  return text.replace(moduleStep, '').startsWith('data.');
}

/** Where it is in a plan that has the module as `within`. */
export function addressWithin(within: InstanceAddress, inner: InnerAddress): ResourceAddress {
  const instance = [...inner.modules, inner.resource].reduce(
    (outer: InstanceAddress, { name, key }): InstanceAddress => {
      const indexes = typeof key === 'number' ? [key] : [];
      const keyed = typeof key === 'string' && { key };
      return { within: outer, node: name, ...keyed, indexes, slot: indexes };
    },
    within,
  );
  return { mode: inner.mode, type: inner.type, instance, part: '' };
}

/** HCL quotes as JSON does, but doubles what would start a template and has a longer escape. */
function keyFrom(written: string | undefined): Step['key'] {
  if (written === undefined) return undefined;
  const json = written.replace(/\\U([\da-f]{8})|\\.|([$%])\2\{/gi, (whole, code, sign) => {
    if (typeof code === 'string') return String.fromCodePoint(Number.parseInt(code, 16));
    return typeof sign === 'string' ? `${sign}{` : whole;
  });
  return JSON.parse(json) as string | number;
}
