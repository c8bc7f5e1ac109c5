import { formatAddress } from '../model/address.js';
import { sameExpression } from '../model/equality.js';
import type { Expression } from '../model/expression.js';
import { appendTo, dependencyOrder } from '../model/graph.js';
import { formatJson } from '../model/json.js';
import { Ledger } from '../model/ledger.js';
import type { State, StoredConnection, StoredResource } from '../model/state.js';
import { mapMembers, member, type Value, type ValueMap } from '../model/value.js';
import { encodeProperty, type Sealer } from './property-values.js';
import { sha256 } from '../model/digest.js';
import {
  providerId,
  providerToken,
  resourceUrn,
  stackType,
  typeToken,
  urnOf,
  type StackName,
} from './pulumi-names.js';

/** The version of what we keep under `__topoplan`, and of the journal's entries. */
export const stateFormat = 1;

/** Pulumi allows no fields of our own on a resource, and leaves `__` properties alone. */
export const ownKey = '__topoplan';

export interface SnapshotContext extends StackName {
  /** Of topoplan. */
  readonly version: string;
  readonly time: Date;
  /** Its `salt` is read last, as sealing the first secret makes one. */
  readonly cipher: Sealer & { readonly salt: string | undefined };
}

const operationNames = { create: 'creating', update: 'updating', delete: 'deleting' } as const;

/** Writes state as a Pulumi version 3 deployment, with each resource after all that it names. */
export function writeDeployment(state: State, context: SnapshotContext): string {
  const writer = new ResourceWriter(state, context);
  const resources = writer.writeAll();
  const pending = state.pending.map(({ operation, resource }) => ({
    type: operationNames[operation],
    resource: writer.write(resource),
  }));
  const { version, time, cipher } = context;
  const deployment = {
    manifest: { time: time.toISOString(), magic: sha256(version), version },
    ...(cipher.salt !== undefined && {
      secrets_providers: { type: 'passphrase', state: { salt: cipher.salt } },
    }),
    resources: [writer.root, ...writer.providers, ...resources],
    ...(pending.length > 0 && { pending_operations: pending }),
  };
  return `${formatJson({ version: 3, deployment }, 2)}\n`;
}

class ResourceWriter {
  readonly root: ValueMap;
  readonly providers: ValueMap[] = [];
  readonly #context: SnapshotContext;
  readonly #ledger: Ledger;
  readonly #rootUrn: string;
  readonly #known = new Map<string, { connection: StoredConnection; reference: string }[]>();

  constructor(state: State, context: SnapshotContext) {
    this.#context = context;
    this.#ledger = new Ledger(state);
    this.#rootUrn = urnOf(context, stackType, `${context.project}-${context.deployment}`);
    const { lineage, revision, decisions, outputs } = state;
    const declared = mapMembers(outputs, ({ kind, type }) => ({ kind, type }));
    const own = { format: stateFormat, lineage, revision, decisions, outputs: declared };
    this.root = {
      urn: this.#rootUrn,
      custom: false,
      type: stackType,
      inputs: { [ownKey]: this.#encode(own) },
      outputs: this.#encode(mapMembers(outputs, ({ value }) => value)),
    };
  }

  writeAll(): ValueMap[] {
    const ledger = this.#ledger;
    const ordered = dependencyOrder(ledger.resources, (each) => ledger.dependenciesOf(each));
    return ordered.map((resource) => this.write(resource));
  }

  write(resource: StoredResource): ValueMap {
    const { address, object, connection, protect, deposed, ...rest } = resource;
    const own = { address, ...rest, memo: object.memo, schemaVersion: object.schemaVersion };
    const id = member(object.value, 'id');
    const dependencies = this.#ledger.dependenciesOf(resource);
    return {
      urn: resourceUrn(this.#context, resource),
      custom: true,
      ...(deposed && { delete: true }),
      // An id cannot be encrypted, so one that is secret gives way to the address.
      id: typeof id === 'string' && id !== '' ? id : formatAddress(address),
      type: typeToken(resource),
      inputs: this.#encode(object.inputs),
      outputs: { ...(this.#encode(object.value) as ValueMap), [ownKey]: this.#encode(own) },
      parent: this.#rootUrn,
      ...(protect && { protect }),
      ...(address.mode === 'data' && { external: true }),
      dependencies: dependencies.map((each) => resourceUrn(this.#context, each)),
      ...(resource.tainted && { initErrors: ['Its creation failed part way.'] }),
      provider: this.#provider(connection),
    };
  }

  /** Equal connections share one provider resource. */
  #provider(connection: StoredConnection): string {
    const type = providerToken(connection);
    const name = connection.name === '' ? 'default' : connection.name;
    const namesakes = this.#known.get(urnOf(this.#context, type, name)) ?? [];
    const same = namesakes.find((other) => sameExpression(other.connection, connection));
    if (same) return same.reference;

    const urn = urnOf(this.#context, type, name + (namesakes.length ? `#${namesakes.length}` : ''));
    const id = providerId(urn);
    const { settings, ...own } = connection;
    const [inputs, outputs] = [this.#encode(settings), { [ownKey]: this.#encode(own) }];
    this.providers.push({ urn, custom: true, id, type, inputs, outputs });
    const reference = `${urn}::${id}`;
    appendTo(this.#known, urnOf(this.#context, type, name), { connection, reference });
    return reference;
  }

  #encode(expression: Expression): Value {
    return encodeProperty(expression, this.#context.cipher);
  }
}
