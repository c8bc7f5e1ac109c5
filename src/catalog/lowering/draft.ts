import { TopoplanError, type Diagnostic } from '../../model/diagnostic.js';
import type { Expression, ExpressionMap } from '../../model/expression.js';
import type { Connection, Resource } from '../../model/resource.js';
import type { Shapes } from '../../model/shape.js';
import type { MappedResource } from '../mapping.js';
import type { View } from './attributes.js';
import type { Layout, Layouts, Part } from './layout.js';
import type { TaskDigests } from './task-digests.js';

/** What the parts of one lowering share. */
export interface Lowering {
  readonly deployment: string;
  readonly blueprintName: string;
  readonly layouts: Layouts;
  /** By provider source, as is `defaults`, where a Component's have its module prefix first. */
  readonly shapes: ReadonlyMap<string, Shapes>;
  readonly defaults: Map<string, Connection>;
  /** The connections of mapped resources, by driver and name. */
  readonly shared: Map<string, Connection>;
  /** The `provider` settings of the first instance of each node of a provider's own type. */
  readonly ownSettings: Map<string, ExpressionMap>;
  readonly digests: TaskDigests;
  /** All that is written into a sensitive field. */
  readonly sensitive: Expression[];
  readonly problems: Diagnostic[];
}

/** A resource before it is ordered. What it can read depends on the order, and the order on that. */
export interface Draft extends Pick<
  Resource,
  'amends' | 'lifecycle' | 'locate' | 'importId' | 'isPinned' | 'isEntangled'
> {
  readonly layout: Layout;
  readonly part: Part;
  /** Whether its references are orderings, or only wishes that give way to a cycle. */
  readonly references: 'hard' | 'soft';
  readonly names?: Pick<MappedResource, 'provides' | 'requires' | 'connection'>;
  /** `after` is compared by no plan, but its references order the resource as the others do. */
  read(view: View): {
    readonly inputs: ExpressionMap;
    readonly connection: Connection;
    readonly after?: Expression;
  };
  late(view: View): ExpressionMap;
}

/** Collects a mistake and goes on, so that all are reported at once. */
export function attempt<T>(problems: Diagnostic[], make: () => T[]): T[] {
  try {
    return make();
  } catch (thrown) {
    if (!(thrown instanceof TopoplanError)) throw thrown;
    problems.push(...thrown.diagnostics);
    return [];
  }
}
