/** One instance of a node. */
export type InstanceAddress = {
  /** The Component or Terraform module that it is inside. */
  readonly within?: InstanceAddress;
  readonly node: string;
  /** The id of its cluster, if it or its Component is placed. */
  readonly cluster?: string;
  /** Its key under Terraform's `for_each`, which stands in place of all that follows. */
  readonly key?: string;
  /** Its index at each level of containment or grouping whose count is not one, outermost first. */
  readonly indexes: readonly number[];
  /**
   * Its index at every level, without leading zeros. Unlike `indexes`, this stays the same when a
   * count changes to or from one, so it tells which stored instance this is.
   */
  readonly slot: readonly number[];
};

export type Mode = 'managed' | 'data';

/** One of the resources that an instance becomes. */
export type ResourceAddress = {
  readonly mode: Mode;
  readonly type: string;
  readonly instance: InstanceAddress;
  /** Tells apart an instance's resources of one type. Empty for the main one. */
  readonly part: string;
};

/** What stands between the brackets of an address. */
export function keyOf(instance: InstanceAddress, part = ''): string | number | undefined {
  const { within, key, indexes } = instance;
  if (key !== undefined) return key;
  // A placed Component's key names the cluster for all that is inside it.
  const cluster = within?.cluster === undefined ? instance.cluster : undefined;
  if (cluster === undefined && part === '' && indexes.length <= 1) return indexes[0];
  const steps = cluster === undefined ? indexes : [cluster, ...indexes];
  return (part === '' ? steps : [...steps, part]).join('/');
}

/** `module.net.module.zone[1].`, or nothing for an instance that is inside no other. */
export function modulePrefix({ within }: Pick<InstanceAddress, 'within'>): string {
  return within ? `${modulePrefix(within)}module.${formatLocally(within)}.` : '';
}

/** `web`, `web["acme+edge/1/0"]`, `module.shop.web[1]`: the canonical text of an instance. */
export function formatInstance(instance: InstanceAddress, part = ''): string {
  return modulePrefix(instance) + formatLocally(instance, part);
}

function formatLocally(instance: InstanceAddress, part = ''): string {
  const key = keyOf(instance, part);
  return key === undefined ? instance.node : `${instance.node}[${JSON.stringify(key)}]`;
}

/** `aws_vpc.main`, `data.aws_ami.image[0]`: the canonical text of a resource. */
export function formatAddress(address: ResourceAddress): string {
  let text = texts.get(address);
  if (text === undefined) {
    const { instance, part } = address;
    text = `${modulePrefix(instance)}${formatType(address)}.${formatLocally(instance, part)}`;
    texts.set(address, text);
  }
  return text;
}

/** The text is the key of every map, so it is asked for many times. */
const texts = new WeakMap<ResourceAddress, string>();

/** The address without any key, which all the node's instances share. */
export function formatDeclaration(address: ResourceAddress): string {
  return declarationPrefix(address.instance) + formatLocalDeclaration(address);
}

/** The declaration as its own module names it. */
export function formatLocalDeclaration(address: ResourceAddress): string {
  return `${formatType(address)}.${address.instance.node}`;
}

/** `web` or `module.shop.web`: tells a node from its namesakes in other modules. */
export function formatNode(instance: InstanceAddress): string {
  return declarationPrefix(instance) + instance.node;
}

/** The module prefix without its keys. */
export function declarationPrefix({ within }: Pick<InstanceAddress, 'within'>): string {
  return within ? `${declarationPrefix(within)}module.${within.node}.` : '';
}

/** The instances that it is inside, the outermost first. */
export function modulesOf({ within }: InstanceAddress): InstanceAddress[] {
  return within ? [...modulesOf(within), within] : [];
}

/** The node of the main blueprint that it is, or is inside. Only those are placed. */
export function outermostNode({ within, node }: InstanceAddress): string {
  return within ? outermostNode(within) : node;
}

/** The type as a blueprint spells it. */
function formatType({ mode, type }: Pick<ResourceAddress, 'mode' | 'type'>): string {
  return mode === 'data' ? `data.${type}` : type;
}

/** Finds each key in the text of an address, with its brackets. */
export const instanceKey = /\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g;

/** The start of a placed resource's key, which alone has a `+` before any `/`. */
const clusterInKey = /\["([^"/+]+\+[^"/+]+)["/]/;

/** The id of the cluster that the text of an address names, if it names one. */
export function clusterIn(address: string): string | undefined {
  return clusterInKey.exec(address)?.[1];
}

/** Equal for two addresses that name one resource before and after a change of counts. */
export function slotOf(address: ResourceAddress, instance = address.instance): string {
  return `${formatType(address)} ${instanceSlotOf(instance)} ${address.part}`;
}

export function instanceSlotOf(instance: InstanceAddress): string {
  const steps = [...modulesOf(instance), instance];
  return JSON.stringify(steps.map(({ node, cluster, slot, key }) => [node, cluster, slot, key]));
}

/** What `renamed_from` says of an instance, and of the Components that it is inside. */
export interface FormerNames {
  /** Names that the node has had before. */
  readonly renamedFrom: readonly string[];
  /** Addresses that its Component has had before. */
  readonly formerlyWithin?: readonly InstanceAddress[];
}

/** The instance's own address, and then each that it has had before. */
export function aliasesOf(instance: InstanceAddress, former: FormerNames): InstanceAddress[] {
  const { renamedFrom, formerlyWithin = [] } = former;
  const here = [instance, ...renamedFrom.map((node) => ({ ...instance, node }))];
  return [...here, ...formerlyWithin.flatMap((within) => here.map((it) => ({ ...it, within })))];
}

/** Every name by which a user may mean this resource, from the narrowest to its cluster's. */
export function namesOf(address: ResourceAddress): string[] {
  const { instance } = address;
  const prefix = modulePrefix(instance);
  const modules = modulesOf(instance).flatMap(namesOfModule);
  return [
    formatAddress(address),
    prefix + formatLocalDeclaration(address),
    formatDeclaration(address),
    ...namesOfInstance(instance),
    ...modules.toReversed(),
    ...(instance.cluster === undefined ? [] : [instance.cluster]),
  ];
}

/** What a user may call an instance of a Component. */
export function namesOfModule(module: InstanceAddress): string[] {
  return [
    `${modulePrefix(module)}module.${formatLocally(module)}`,
    `${modulePrefix(module)}module.${module.node}`,
    `${declarationPrefix(module)}module.${module.node}`,
    ...namesOfInstance(module),
  ];
}

export function namesOfInstance(instance: InstanceAddress): string[] {
  return [formatInstance(instance), modulePrefix(instance) + instance.node, formatNode(instance)];
}
