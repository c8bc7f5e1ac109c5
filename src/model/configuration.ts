import type { ResourceAddress } from './address.js';
import type { Outline } from './outline.js';
import type { Path } from './path.js';
import type { Value } from './value.js';

/** How a plan's values came about, for policies that follow references. Plain data. */
export type Configuration = {
  readonly outline?: Outline;
  readonly inputs: readonly {
    readonly name: string;
    readonly value: Value;
    readonly default: Value;
    readonly description: string | null;
    readonly sensitive: boolean;
  }[];
  readonly connections: readonly {
    readonly driver: string;
    readonly name: string;
    readonly constraint: string | null;
    readonly settings: Derivations;
  }[];
  /** One for each node and type, however many instances there are. */
  readonly resources: readonly {
    readonly address: ResourceAddress;
    readonly driver: string;
    readonly connection: string;
    readonly inputs: Derivations;
    readonly dependsOn: readonly ResourceAddress[];
    readonly count: number;
  }[];
  readonly outputs: readonly {
    readonly name: string;
    readonly description: string | null;
    readonly value: Derivation;
  }[];
};

export const emptyConfiguration: Configuration = {
  inputs: [],
  connections: [],
  resources: [],
  outputs: [],
};

export type Derivations = { readonly [name: string]: Derivation };

export type Derivation =
  | { readonly kind: 'constant'; readonly value: Value }
  | {
      readonly kind: 'computed';
      readonly inputs: readonly string[];
      readonly references: readonly { readonly address: ResourceAddress; readonly path: Path }[];
    }
  | { readonly kind: 'block'; readonly fields: Derivations }
  | { readonly kind: 'blocks'; readonly items: readonly Derivations[] };
