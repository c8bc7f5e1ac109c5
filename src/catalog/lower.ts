import { formatInstance, modulePrefix, type ResourceAddress } from '../model/address.js';
import type { Configuration } from '../model/configuration.js';
import { hasErrors, TopoplanError, type Diagnostic } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';
import {
  isExpressionList,
  isExpressionMap,
  Reference,
  unlabelled,
  type Expression,
} from '../model/expression.js';
import type { UntriedType } from '../model/plan.js';
import type { Desired, Output, Resource } from '../model/resource.js';
import type { Shape, Shapes, ValueType } from '../model/shape.js';
import type { Topology } from '../model/topology.js';
import { mapMembers } from '../model/value.js';
import { typeAt } from '../model/value-type.js';
import { describeMembers, type Member } from './errand.js';
import { credentialsOf, withCopiesConcealed } from './logins.js';
import { resolveAttributes, unamendedView, type View } from './lowering/attributes.js';
import { describeConfiguration } from './lowering/derivation.js';
import { attempt, type Lowering } from './lowering/draft.js';
import { findGaps, type SupportContext } from './lowering/gaps.js';
import { layOut, layoutOf } from './lowering/layout.js';
import { draftMapped } from './lowering/mapped-draft.js';
import { orderDrafts } from './lowering/ordering.js';
import { outlineOf } from './lowering/outline.js';
import { defaultConnection, draftBody } from './lowering/provider-draft.js';
import { draftScripts } from './lowering/script-draft.js';
import { feedersOf } from './lowering/sensitivity.js';
import { TaskDigests } from './lowering/task-digests.js';
import { tieTogether } from './lowering/topology-edges.js';
import type { MappedTopology } from './mapped-instances.js';

export interface LoweringContext extends SupportContext {
  readonly deployment: string;
  readonly blueprintName: string;
  /** By provider source. */
  readonly shapes: ReadonlyMap<string, Shapes>;
}

export interface Lowered {
  readonly desired: Desired;
  /** The deployment inputs that feed a sensitive field. Bind them as secret, and lower again. */
  readonly feeders: ReadonlySet<string>;
  /** Those of all logins and operations, including the ones that run only on request. */
  readonly credentials: readonly Expression[];
  /** Warnings of what has no implementation, and no apply or destroy needs. */
  readonly gaps: readonly Diagnostic[];
  /** By the canonical text of the instance. */
  readonly members: () => ReadonlyMap<string, Member>;
  configuration(): Configuration;
  /** The types behind these resources that have never been run against their service. */
  untried(addresses: readonly ResourceAddress[]): UntriedType[];
}

/** Turns instances into ordered resources. Throws every problem that it finds. */
export function lowerTopology(source: MappedTopology, context: LoweringContext): Lowered {
  const { mapped } = source;
  const credentials = [
    ...source.topology.instances.flatMap(credentialsOf),
    ...[...mapped.values()].flatMap((it) => it.credentials ?? []),
  ];
  const topology = withCopiesConcealed(source.topology, credentials);
  const problems = [...source.problems];
  const layouts = layOut(topology.instances, context.shapes, mapped, problems);
  const gaps = findGaps(topology, context);
  if (hasErrors(gaps) || source.problems.length > 0)
    throw new TopoplanError([...problems, ...gaps]);
  const lowering: Lowering = {
    ...context,
    layouts,
    digests: new TaskDigests(),
    defaults: new Map(),
    shared: new Map(),
    ownSettings: new Map(),
    sensitive: [...credentials],
    problems,
  };

  const drafts = [...layouts.values()].flatMap((layout) =>
    attempt(problems, () => {
      const { before, body, scripts: main } = layout;
      return [
        ...(before ? [draftScripts(lowering, layout, before)] : []),
        ...(body ? [draftBody(lowering, layout, body)] : []),
        ...(layout.mapped?.parts ?? []).map((part) => draftMapped(lowering, layout, part)),
        ...(main ? [draftScripts(lowering, layout, main)] : []),
      ];
    }),
  );
  for (const provider of topology.providers) {
    for (const connection of attempt(problems, () => [
      defaultConnection(lowering, provider, unamendedView),
    ])) {
      lowering.defaults.set(modulePrefix(provider) + provider.source, connection);
    }
  }
  const ties = tieTogether(layouts);
  const resources = orderDrafts(lowering, drafts, ties);
  const outputs = lowerOutputs(lowering, topology);
  if (problems.length > 0) throw new TopoplanError(problems);

  const used = [...resources.values()].map(({ connection }) => connection);
  const connections = [...new Set([...lowering.defaults.values(), ...used])];
  const desired = { resources, connections, outputs, apps: withFormerNames(topology) };
  const targets = ({ address }: Resource): readonly string[] =>
    ties.get(layoutOf(layouts, formatInstance(address.instance)))?.targets ?? [];
  return {
    desired,
    gaps,
    members: () => describeMembers(lowering, resources),
    credentials,
    untried: (addresses) => untriedAmong(addresses, mapped),
    feeders: feedersOf(lowering.sensitive, resources),
    configuration: () => ({
      ...describeConfiguration(topology, desired, context.shapes, targets),
      outline: outlineOf(topology, desired),
    }),
  };
}

function untriedAmong(
  addresses: readonly ResourceAddress[],
  mapped: MappedTopology['mapped'],
): UntriedType[] {
  const all = addresses.flatMap(
    ({ instance }) => mapped.get(formatInstance(instance))?.untried ?? [],
  );
  const byName = new Map(all.map((it) => [it.type, it]));
  return [...byName.values()].toSorted((a, b) => compareText(a.type, b.type));
}

/** State may still have a renamed node under its old name, on a cluster that it is leaving. */
function withFormerNames({ apps, instances }: Topology): Desired['apps'] {
  const outermost = instances.filter(({ address }) => !address.within);
  const current = new Set(outermost.map(({ address }) => address.node));
  const former = outermost.flatMap(({ address, lifecycle }) => {
    const app = apps.get(address.node);
    return app
      ? lifecycle.renamedFrom.filter((it) => !current.has(it)).map((it) => [it, app] as const)
      : [];
  });
  return new Map([...former, ...apps]);
}

function lowerOutputs({ layouts, problems }: Lowering, { outputs }: Topology): Output[] {
  const shapes = new Map<string, Shape>(
    [...layouts.values()].flatMap(({ body }) => (body ? [[body.key, body.shape]] : [])),
  );
  const typeOf = (labelled: Expression): ValueType => {
    const expression = unlabelled(labelled);
    if (isExpressionList(expression)) return ['tuple', expression.map(typeOf)];
    if (isExpressionMap(expression))
      return ['object', mapMembers<Expression, ValueType>(expression, typeOf)];
    if (!(expression instanceof Reference)) return 'dynamic';
    return typeAt(shapes.get(expression.address)?.type ?? 'dynamic', expression.path) ?? 'dynamic';
  };
  const view: View = { isLate: false, seesAmendments: () => true };
  return outputs.flatMap(({ name, kind, value: written }) =>
    attempt(problems, () => {
      const value = resolveAttributes({ written }, layouts, view).written ?? null;
      return [{ name, kind, value, type: typeOf(value) }];
    }),
  );
}
