import { aliasesOf } from '../../model/address.js';
import { publishedName } from '../../model/composition.js';
import { concealExpression, type Expression, type ExpressionMap } from '../../model/expression.js';
import { membersOf } from '../../model/members.js';
import type { Path } from '../../model/path.js';
import type { Home, Instance, Lifecycle, Topology } from '../../model/topology.js';
import { mapMembers } from '../../model/value.js';

/** A Component's blueprint as a part of its parent's plan, with what the Component passes down. */
export function asPartOf(component: Instance, home: Home, topology: Topology): Topology {
  const { address, cluster } = component;
  const lifecycles = new Map<Lifecycle, Lifecycle>();
  const inherit = (own: Lifecycle): Lifecycle => {
    const lifecycle = lifecycles.get(own) ?? inherited(own, component);
    lifecycles.set(own, lifecycle);
    return lifecycle;
  };
  return {
    ...topology,
    instances: topology.instances.map((instance) => ({
      ...instance,
      ...(cluster && { cluster }),
      home,
      lifecycle: inherit(instance.lifecycle),
    })),
    providers: topology.providers.map((provider) => ({ ...provider, within: address })),
  };
}

/** Either protects, and only the Component's own `false` lifts a protection that state remembers. */
function inherited(own: Lifecycle, { address, lifecycle: outer }: Instance): Lifecycle {
  const protect = outer.protect === true ? true : (own.protect ?? outer.protect);
  return {
    ...own,
    ...(protect !== undefined && { protect }),
    createBeforeDestroy: own.createBeforeDestroy || outer.createBeforeDestroy,
    formerlyWithin: aliasesOf(address, outer).slice(1),
  };
}

/** A Component's capabilities and outputs, as the outputs by which other deployments read them. */
export function publishedBy(id: string, { outputs }: Topology): Topology['outputs'] {
  return outputs.map((output) => ({
    ...output,
    kind: 'component',
    name: publishedName(id, output.kind === 'output' ? 'outputs' : 'capabilities', output.name),
  }));
}

/** Conceals what lies at each path, so that a Component's own scripts do not show it either. */
export function withConcealed(properties: ExpressionMap, paths: readonly Path[]): ExpressionMap {
  const hide = (expression: Expression, inner: readonly Path[]): Expression => {
    if (inner.length === 0) return expression;
    const members = inner.some((path) => path.length === 0) ? undefined : membersOf(expression);
    return members ? withConcealed(members, inner) : concealExpression(expression);
  };
  return mapMembers(properties, (expression, name) =>
    hide(
      expression,
      paths.filter(([first]) => first === name).map((path) => path.slice(1)),
    ),
  );
}
