/** One instance of a node. */
export type InstanceAddress = {
  /** The Component or Terraform module that it is inside. */
  readonly within?: InstanceAddress;
  readonly node: string;
  /** The id of its cluster, if it is placed. */
  readonly cluster?: string;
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
  const { cluster, indexes } = instance;
  if (cluster === undefined && part === '' && indexes.length <= 1) return indexes[0];
  const steps = cluster === undefined ? indexes : [cluster, ...indexes];
  return (part === '' ? steps : [...steps, part]).join('/');
}

/** `module.net.module.zone[1].`, or nothing for an instance that is inside no other. */
export function modulePrefix({ within }: InstanceAddress): string {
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

/** The address without its key, which all the node's instances share. */
export function formatDeclaration(address: ResourceAddress): string {
  return `${formatType(address)}.${address.instance.node}`;
}

/** The type as a blueprint spells it. */
function formatType({ mode, type }: Pick<ResourceAddress, 'mode' | 'type'>): string {
  return mode === 'data' ? `data.${type}` : type;
}

/** Equal for two addresses that name one resource before and after a change of counts. */
export function slotOf(address: ResourceAddress, node = address.instance.node): string {
  const { cluster, slot } = address.instance;
  return JSON.stringify([formatType(address), node, cluster, slot, address.part]);
}

/** Every name by which a user may mean this resource, from the narrowest to its cluster's. */
export function namesOf(address: ResourceAddress): string[] {
  const { instance } = address;
  return [
    formatAddress(address),
    formatDeclaration(address),
    formatInstance(instance),
    instance.node,
    ...(instance.cluster === undefined ? [] : [instance.cluster]),
  ];
}
