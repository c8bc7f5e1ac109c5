import type { Locate } from '../../model/diagnostic.js';
import { Call, Reference, type ExpressionMap } from '../../model/expression.js';
import { describeCluster } from '../../model/fleet.js';
import { withoutRenewals } from '../../model/renewal.js';
import type { Connection } from '../../model/resource.js';
import {
  operationDriver,
  runtimeProperties,
  type Phase,
  type ScriptInputs,
  type ScriptParty,
  type ScriptProgram,
  type ScriptStep,
  type ScriptSummaries,
} from '../../model/script-program.js';
import type { Task } from '../../model/task.js';
import type { Operation } from '../../model/topology.js';
import { mapMembers, mapOf } from '../../model/value.js';
import { withoutCredentials } from '../logins.js';
import type { Scheduled } from '../sequences.js';
import {
  allAttributes,
  keptProperty,
  lateView,
  resolveAttributes,
  type View,
} from './attributes.js';
import type { Draft, Lowering } from './draft.js';
import { hasBody, layoutOf, type Layout, type ScriptPart } from './layout.js';
import { relatedTo } from './related.js';
import { concealLiterals, concealSensitive } from './sensitivity.js';
import { spellOut } from './spelling.js';

const localShell: Connection = { driver: operationDriver, name: '', settings: {} };

interface Bound extends Scheduled {
  readonly key: string;
  readonly task: Task;
  readonly sha256: string;
  readonly target?: Layout;
}

/** One `topoplan_operation`: what a plan compares of its scripts, and the program that runs them. */
export function draftScripts(lowering: Lowering, layout: Layout, part: ScriptPart): Draft {
  const { instance } = layout;
  const bind = (phase: Phase): Bound[] => bindAll(lowering, part.schedule[phase]);
  const phases = { install: bind('install'), update: bind('update'), uninstall: bind('uninstall') };
  const all = Object.values(phases).flat();
  const targets = [...new Set(all.flatMap(({ target }) => target ?? []))];
  const related = relatedTo(layout, all, lowering.layouts);
  const linked = (of: Layout, party: ScriptParty): ScriptParty => {
    const relationships = related.links.get(of);
    return relationships ? { ...party, relationships } : party;
  };
  const folder = instance.address.within && all.find(({ task }) => task.ctx)?.task.ctx?.folder;
  const container = instance.relationships.find(({ isContainment }) => isContainment);

  const taken = new Set(all.flatMap(({ task }) => task.standsFor ?? []));
  for (const name of instance.logins ?? []) taken.add(name);
  const remaining = mapOf(Object.entries(instance.properties).filter(([name]) => !taken.has(name)));

  const read: Draft['read'] = (view) => {
    const compared = (map: ExpressionMap): ExpressionMap =>
      mapMembers(resolveAttributes(map, lowering.layouts, view), (it) =>
        spellOut(withoutRenewals(it), ['attribute']),
      );
    const summarize = (steps: readonly Bound[]): ScriptSummaries =>
      mapOf(
        steps.map(({ key, task: { runner, name, runsOn, inputs }, sha256 }) => [
          key,
          { runner, script: name, sha256, runs_on: runsOn, inputs: compared(inputs) },
        ]),
      );
    const inputs: ScriptInputs = {
      node_type: instance.type,
      contained_in: container ? layoutOf(lowering.layouts, container.target).instance.id : null,
      // A provider's properties are its own to compare, and most of them change in place.
      properties: hasBody(layout) ? {} : compared(withoutCredentials(instance, remaining)),
      links: mapOf(targets.map((target) => [target.instance.id, installationOf(target)])),
      install: summarize(phases.install),
      update: summarize(phases.update),
      uninstall: summarize(phases.uninstall),
    };
    const after = all.map(({ task }) =>
      resolveAttributes(task.settings ?? {}, lowering.layouts, view),
    );
    return { inputs, connection: localShell, after };
  };
  // A teardown must act on what the object was made with, whatever has become of the source.
  const late = (pinning: View): ScriptProgram => ({
    deployment: instance.home?.deployment ?? lowering.deployment,
    blueprint: instance.home?.blueprint ?? lowering.blueprintName,
    ...(instance.cluster && { cluster: describeCluster(instance.cluster) }),
    ...(folder !== undefined && { folder }),
    self: linked(
      layout,
      partyOf(lowering, layout, part === layout.scripts ? pinning : lateView, part),
    ),
    targets: mapOf(
      [...new Set([...targets, ...related.targets])].map((target) => [
        target.instance.id,
        linked(target, targetOf(lowering, target)),
      ]),
    ),
    scripts: mapOf(all.map(({ sha256, task }) => [sha256, task.text])),
    files: mapOf(all.flatMap(({ sha256, task }) => (task.files ? [[sha256, task.files]] : []))),
    install: phases.install.map((step) => stepOf(lowering, step, lateView)),
    update: phases.update.map((step) => stepOf(lowering, step, lateView)),
    uninstall: phases.uninstall.map((step) => stepOf(lowering, step, pinning)),
  });
  const locate: Locate = (path = []) => {
    const step = path[0] === 'properties' ? undefined : all.find(({ key }) => key === path[1]);
    return step ? step.operation.locate(path.slice(2)) : instance.locate(path);
  };
  const { protect, ignoreChanges, ...shared } = instance.lifecycle;
  const lifecycle = hasBody(layout)
    ? { ...shared, ignoreChanges: [] }
    : { ...shared, protect, ignoreChanges: ignoreChanges.map((path) => ['properties', ...path]) };
  const amends = targets.flatMap(({ scripts }) => scripts?.key ?? []);
  return { layout, part, references: 'soft', read, late, amends, lifecycle, locate };
}

function bindAll(lowering: Lowering, scheduled: readonly Scheduled[]): Bound[] {
  const { layouts, digests } = lowering;
  const uses = new Map<string, number>();
  return scheduled.map((step) => {
    const { name, via, operation } = step;
    const { task } = operation;
    if (!task) throw new Error(`The operation ${name} has no task, and was not refused.`);
    const target = via && layoutOf(layouts, via.relationship.target);
    const key = target && via ? `${name}:${target.instance.id}:${via.side}` : name;
    const earlier = uses.get(key) ?? 0;
    uses.set(key, earlier + 1);
    const sha256 = digests.of(task);
    return { ...step, key: earlier === 0 ? key : `${key}:${earlier}`, task, sha256, target };
  });
}

function stepOf({ layouts }: Lowering, step: Bound, view: View): ScriptStep {
  const { key, fullName, operation, task, sha256, target, via } = step;
  return {
    key,
    operation: fullName,
    runner: task.runner,
    script: task.name,
    sha256,
    inputs: resolveAttributes(task.inputs, layouts, view),
    settings: resolveAttributes(task.settings ?? {}, layouts, view),
    relationship: target && via ? { target: target.instance.id, side: via.side } : null,
    maxRetries: operation.maxRetries ?? 0,
    retryInterval: operation.retryInterval ?? 1,
    timeout: operation.timeout ?? null,
    timeoutRecoverable: operation.timeoutRecoverable ?? false,
    ...(task.ctx && { onRequest: retriesOnRequest(operation) }),
  };
}

/** A script that asks for a retry counts on the defaults of Cloudify's manager. */
function retriesOnRequest({
  maxRetries = 60,
  retryInterval = 15,
}: Operation): ScriptStep['onRequest'] {
  return { maxRetries, retryInterval };
}

function installationOf({ scripts }: Layout): Reference | null {
  return scripts ? new Reference(scripts.key, ['id'], 'optional') : null;
}

function targetOf(lowering: Lowering, layout: Layout): ScriptParty {
  const holder =
    layout.scripts && new Reference(layout.scripts.key, [runtimeProperties], 'amended');
  return { ...partyOf(lowering, layout, lateView), holder: holder ?? null };
}

function partyOf(
  { layouts, sensitive }: Lowering,
  layout: Layout,
  view: View,
  reader?: ScriptPart,
): ScriptParty {
  const { instance, body, mapped } = layout;
  const properties = mapMembers(
    resolveAttributes(instance.properties, layouts, view),
    (declared, name) => {
      const kept = keptProperty(layout, name);
      return kept ? new Call('coalesce', [kept, declared]) : declared;
    },
  );
  // A Component has no capabilities while nothing is inside it.
  const isOutside = mapped?.encloses === true && reader !== undefined && reader === layout.before;
  const all = allAttributes(
    isOutside ? { ...layout, mapped: undefined } : layout,
    view.pins !== undefined,
  );
  const ip = instance.host === undefined ? null : new Call('attribute', [instance.host, 'ip']);
  return {
    node: instance.address.node,
    type: instance.type,
    hierarchy: instance.hierarchy,
    id: instance.id,
    index: instance.index,
    properties: body
      ? concealSensitive(properties, body.shape, 'properties', sensitive)
      : concealLiterals(
          properties,
          mapped?.parts.flatMap(({ resource }) => resource.sensitive) ?? [],
        ),
    attributes: resolveAttributes({ all }, layouts, view).all ?? null,
    hostIp: resolveAttributes({ ip }, layouts, lateView).ip ?? null,
    holder: null,
  };
}
