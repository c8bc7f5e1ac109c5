import {
  formatAddress,
  keyOf,
  modulePrefix,
  modulesOf,
  type ResourceAddress,
} from '../model/address.js';
import { compareText } from '../model/equality.js';
import {
  hasChanges,
  ownOutputs,
  type Change,
  type Drift,
  type OutputChange,
  type Plan,
  type Reason,
} from '../model/plan.js';
import { holdsSecret, isKnown } from '../model/secret.js';
import { objectKey, type StoredOutput } from '../model/state.js';
import { mapOf, member, type Value, type ValueMap } from '../model/value.js';
import { sha256 } from '../model/digest.js';
import type { SavedPlan } from './saved-plan.js';
import { configurationJson } from './terraform-configuration.js';
import { moduleValues, type ModuleMember } from './terraform-modules.js';
import { isUnknown, knownPart, present, sensitiveMask, unknownMask } from './terraform-values.js';

/** The release whose JSON this follows. Policy tools read nothing from a plan that names none. */
const terraformVersion = '1.11.5';

/** Exports a plan as `terraform show -json` would print it. */
export function planJson(saved: SavedPlan, showSensitive: boolean): ValueMap {
  const { plan, configuration, time, version } = saved;
  const writer = new PlanWriter(plan, showSensitive);
  const variables = configuration.inputs.map(
    ({ name, value }) => [name, { value: knownPart(value, showSensitive) }] as const,
  );
  const outputChanges = ownOutputs(plan).map((it) => [it.name, writer.outputChange(it)] as const);
  return {
    format_version: '1.2',
    terraform_version: terraformVersion,
    topoplan_version: version,
    variables: mapOf(variables),
    planned_values: writer.plannedValues(),
    resource_drift: plan.drift.map((drift) => writer.drift(drift)),
    resource_changes: plan.changes
      .filter(isListed)
      .flatMap((change) => [writer.change(change), ...writer.children(change)]),
    output_changes: mapOf(outputChanges),
    prior_state: {
      format_version: '1.0',
      terraform_version: terraformVersion,
      values: writer.priorValues(),
    },
    configuration: configurationJson(configuration, plan, showSensitive),
    timestamp: time.replace(/\.\d+Z$/, 'Z'),
    applyable: plan.goal !== 'inspect' && hasChanges(plan),
    complete: plan.deferred.length === 0,
    ...present({ deferred: plan.deferred, waves: plan.waves, untried: plan.untried ?? [] }),
    errored: false,
    ...(saved.analysis && { findings: saved.analysis.findings }),
  };
}

/** A look-up that planning has made belongs to the prior state, and is no change. */
export function isListed({ address, action }: Change): boolean {
  return address.mode === 'managed' || action === 'read';
}

class PlanWriter {
  readonly #plan: Plan;
  readonly #showSensitive: boolean;
  readonly #origins: ReadonlyMap<string, string>;

  constructor(plan: Plan, showSensitive: boolean) {
    this.#plan = plan;
    this.#showSensitive = showSensitive;
    this.#origins = new Map(plan.moves.map(({ from, to }) => [to, from]));
  }

  change(change: Change): ValueMap {
    const { address, driver, prior, planned, reason, replacePaths } = change;
    return {
      ...this.#identify(address, driver),
      ...present({
        previous_address: prior ? this.#origins.get(formatAddress(address)) : undefined,
        deposed: prior?.deposed ? deposedKey(prior.key) : undefined,
      }),
      change: {
        ...this.#difference(actionsOf(change), prior?.value ?? null, planned?.value ?? null),
        ...present({ replace_paths: replacePaths }),
      },
      ...present({ action_reason: reason ? reasonNames[reason.kind] : undefined }),
    };
  }

  children({ address: parent, driver, children }: Change): ValueMap[] {
    return children.map(({ address, action, before, after, createFirst = false, ...child }) => ({
      ...this.#identify(address, child.provider ?? driver),
      parent_address: formatAddress(parent),
      ...(child.movedFrom && { previous_address: formatAddress(child.movedFrom) }),
      change: {
        ...this.#difference(actionsOf({ action, createFirst }), before, after),
        ...present({ replace_paths: child.replacePaths }),
        ...(child.importing && { importing: this.#known(child.importing) }),
      },
    }));
  }

  drift({ address, driver, before, after }: Drift): ValueMap {
    const change = this.#difference([after ? 'update' : 'delete'], before, after);
    return { ...this.#identify(address, driver), change };
  }

  /** An output is sensitive on both sides if it is on either. */
  outputChange({ action, before, after }: OutputChange): ValueMap {
    const [was, is] = [before?.value ?? null, after?.value ?? null];
    const sensitive = holdsSecret(was) || holdsSecret(is);
    return {
      actions: [action],
      before: this.#known(was),
      ...(!isUnknown(is) && { after: this.#known(is) }),
      after_unknown: isKnown(is) ? false : unknownMask(is, this.#showSensitive),
      before_sensitive: sensitive,
      after_sensitive: sensitive,
    };
  }

  plannedValues(): ValueMap {
    const resources = this.#plan.changes
      .filter(isListed)
      .flatMap(({ address, driver, planned, children }) => [
        ...(planned ? [this.#resource(address, driver, planned)] : []),
        ...children.flatMap(({ address: child, after: value, provider = driver }) =>
          value ? [this.#resource(child, provider, { value, schemaVersion: 0 })] : [],
        ),
      ]);
    return this.#values(resources, ({ after }) => after);
  }

  priorValues(): ValueMap {
    const { prior, changes } = this.#plan;
    const stored = prior.map((resource) =>
      this.#resource(
        resource.address,
        resource.connection.driver,
        resource.object,
        present({
          depends_on: Object.keys(resource.dependencies).toSorted(compareText),
          tainted: resource.tainted || undefined,
          deposed_key: resource.deposed ? deposedKey(objectKey(resource)) : undefined,
        }),
      ),
    );
    const known = new Set(prior.map(({ address }) => formatAddress(address)));
    const lookedUp = changes.flatMap((change) => {
      const { address, driver, planned } = change;
      const isNew = !isListed(change) && !known.has(formatAddress(address));
      return isNew && planned ? [this.#resource(address, driver, planned)] : [];
    });
    return this.#values([...lookedUp, ...stored], ({ before }) => before);
  }

  #values(
    resources: ModuleMember[],
    side: (change: OutputChange) => StoredOutput | null,
  ): ValueMap {
    const outputs = ownOutputs(this.#plan).flatMap((change) => {
      const output = side(change);
      if (!output) return [];
      const { value, type } = output;
      const known = isKnown(value) && { type, value: this.#known(value) };
      return [[change.name, { sensitive: holdsSecret(value), ...known }] as const];
    });
    return { ...present({ outputs: mapOf(outputs) }), root_module: moduleValues(resources) };
  }

  #resource(
    address: ResourceAddress,
    driver: string,
    { value, schemaVersion }: { value: ValueMap; schemaVersion: number },
    more: ValueMap = {},
  ): ModuleMember {
    const { module_address: _, ...identity } = this.#identify(address, driver);
    const json = {
      ...identity,
      schema_version: schemaVersion,
      values: this.#known(value),
      sensitive_values: sensitiveMask(value),
      ...more,
    };
    return { modules: modulesOf(address.instance), json };
  }

  #identify(address: ResourceAddress, driver: string): ValueMap {
    const index = keyOf(address.instance, address.part);
    const inModule = modulePrefix(address.instance).slice(0, -1);
    return {
      address: formatAddress(address),
      ...(inModule && { module_address: inModule }),
      mode: address.mode,
      type: address.type,
      name: address.instance.node,
      ...(index !== undefined && { index }),
      provider_name: member(this.#plan.drivers, driver)?.name ?? driver,
    };
  }

  #difference(actions: string[], before: ValueMap | null, after: ValueMap | null): ValueMap {
    return {
      actions,
      before: this.#known(before),
      after: this.#known(after),
      after_unknown: after && !isKnown(after) ? unknownMask(after, this.#showSensitive) : {},
      before_sensitive: sensitiveMask(before),
      after_sensitive: sensitiveMask(after),
    };
  }

  #known(value: Value): Value {
    return knownPart(value, this.#showSensitive);
  }
}

function actionsOf({ action, createFirst }: Pick<Change, 'action' | 'createFirst'>): string[] {
  if (action !== 'replace') return [action];
  return createFirst ? ['create', 'delete'] : ['delete', 'create'];
}

const reasonNames: Record<Reason['kind'], string> = {
  'cannot-update': 'replace_because_cannot_update',
  relocated: 'replace_because_cannot_update',
  tainted: 'replace_because_tainted',
  requested: 'replace_by_request',
  'replaced-with': 'replace_by_triggers',
  undeclared: 'delete_because_no_resource_config',
  'scaled-down': 'delete_because_count_index',
  unplaced: 'delete_because_each_key',
  'inputs-unknown': 'read_because_config_unknown',
  'dependency-pending': 'read_because_dependency_pending',
};

export function deposedKey(key: string): string {
  return sha256(key).slice(0, 8);
}
