import type { Kind } from '../../catalog/composition/kinds.js';
import type { InstanceIds } from '../../catalog/instance-ids.js';
import type { ScaledCounts } from '../../catalog/scaled-counts.js';
import type { Ask, Standing } from '../../model/composition.js';
import type { Diagnostic } from '../../model/diagnostic.js';
import type { ExpressionMap } from '../../model/expression.js';
import type { Path } from '../../model/path.js';
import type { Instance, Topology } from '../../model/topology.js';
import type { Unknown } from '../../model/value.js';
import type { Command } from '../command.js';
import type { ChildBlueprints, Parsed } from './child-blueprints.js';

/** One deployment of the plan: the main blueprint, or one instance of a Component. */
export interface Unit extends Parsed {
  readonly id: string;
  readonly topology: Topology;
  /** What `get_secret` gives inside it, in place of the store's. */
  readonly secrets: ExpressionMap;
  /** The Component that it is the inside of. */
  readonly component?: Delegate;
}

/** An instance that stands for a deployment, or for a blueprint. It is worked out in stages. */
export interface Delegate {
  readonly instance: Instance;
  readonly kind: Kind;
  /** The deployment that declares it. */
  readonly unit: Unit;
  isBusy: boolean;
  /** An unknown stands for what a missing input, or a mistake, keeps from being told. */
  identity?: Identity | Unknown;
  inside?: Unit | Unknown;
  /** The paths of its properties that are secret. */
  readonly concealed: Path[];
}

export interface Identity {
  /** Of its deployment. */
  readonly id: string;
  /** Whether the deployment is made by this plan, and not only read. */
  readonly isOwn: boolean;
  readonly blueprintId: string;
  readonly isBlueprintExternal: boolean;
  /** As written, and empty where there is none. */
  readonly archive: string | Unknown;
  readonly mainFile: string | Unknown;
}

/** What the parts of one composition share. */
export interface Composing {
  readonly command: Command;
  readonly blueprints: ChildBlueprints;
  /** Undefined where there is no store to ask, as in an audit. */
  readonly ask: Ask | undefined;
  /** The Components that state has. */
  readonly former: Standing['components'];
  /** Whether every input, deployment and capability must be there. */
  readonly isStrict: boolean;
  /** With the module prefix, for those of Components. */
  readonly sensitiveInputs: readonly string[];
  readonly ids: InstanceIds;
  readonly counts: ScaledCounts;
  readonly problems: Diagnostic[];
}
