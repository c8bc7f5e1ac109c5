import type { Path } from '../../model/path.js';
import type { Fields } from '../../plugin/protobuf.js';
import type { Struct } from '../../plugin/struct.js';

/** A resource as a pack is shown it. One of ours may be several: a release is its objects. */
export interface Exhibit {
  readonly urn: string;
  readonly type: string;
  readonly name: string;
  /** For resource policies. */
  readonly inputs: Struct;
  /** For stack policies. */
  readonly outputs: Struct;
  /** Where it is within the resource, if it is only a part of that. */
  readonly part?: Path;
  /** An `AnalyzerResourceOptions` message. */
  readonly options?: Fields;
  readonly parent?: string;
  /** The URN of its provider. */
  readonly provider?: string;
  /** Addresses in the survey. Only stack policies need them. */
  dependencies(): Dependencies;
}

export interface Dependencies {
  readonly all: readonly string[];
  /** By the property's name in Pulumi. */
  readonly byProperty: readonly (readonly [string, readonly string[]])[];
}
