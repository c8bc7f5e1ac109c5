import * as v from 'valibot';
import type { InstanceAddress } from '../model/address.js';
import type { ComponentPlace } from '../model/composition.js';
import { failure, messageOf } from '../model/diagnostic.js';
import type { ExpressionMap } from '../model/expression.js';
import type { Placements } from '../model/fleet.js';
import { parseJson } from '../model/json.js';
import type { ValueType } from '../model/shape.js';
import type {
  ScaledCount,
  State,
  StoredConnection,
  StoredOutput,
  StoredResource,
} from '../model/state.js';
import { isMap, mapMembers, member, type Value, type ValueMap } from '../model/value.js';
import { decodeProperty, type Sealer } from './property-values.js';
import { ownKey, stateFormat } from './pulumi-writer.js';

/** Unlike `v.record`, this keeps keys such as `constructor`. */
const map = <T>(): v.GenericSchema<{ readonly [key: string]: T }> =>
  v.custom<{ readonly [key: string]: T }>(isMap, 'Expected a map');
const counts = v.array(v.pipe(v.number(), v.integer()));

const entrySchema = v.object({
  urn: v.string(),
  id: v.optional(v.string()),
  type: v.string(),
  inputs: map<Value>(),
  outputs: map<Value>(),
  provider: v.optional(v.string()),
  protect: v.optional(v.boolean(), false),
  delete: v.optional(v.boolean(), false),
});
type PulumiResource = v.InferOutput<typeof entrySchema>;

const operationNames = { creating: 'create', updating: 'update', deleting: 'delete' } as const;

const envelopeSchema = v.object({
  version: v.literal(3),
  deployment: v.object({
    secrets_providers: v.optional(v.object({ state: v.object({ salt: v.string() }) })),
    resources: v.tupleWithRest([entrySchema], entrySchema),
    pending_operations: v.optional(
      v.array(
        v.object({ type: v.picklist(['creating', 'updating', 'deleting']), resource: entrySchema }),
      ),
      [],
    ),
  }),
});

const rootSchema = v.object({
  lineage: v.nullable(v.string()),
  revision: v.number(),
  decisions: v.object({
    instanceIds: map<string>(),
    instanceIndexes: map<number>(),
    placements: v.optional(map<Placements[string]>(), {}),
    counts: v.optional(map<ScaledCount>(), {}),
    standing: v.optional(v.object({ uses: map<string>(), components: map<ComponentPlace>() })),
    origin: v.optional(
      v.object({ project: v.string(), deployment: v.string(), tenant: v.optional(v.string()) }),
    ),
  }),
  outputs: map<{ kind: StoredOutput['kind']; type: ValueType }>(),
});

const connectionSchema = v.object({
  driver: v.string(),
  name: v.string(),
  version: v.string(),
  identity: map<Value>(),
});

const instanceSchema: v.GenericSchema<unknown, InstanceAddress> = v.object({
  within: v.optional(v.lazy(() => instanceSchema)),
  node: v.string(),
  cluster: v.optional(v.string()),
  key: v.optional(v.string()),
  indexes: counts,
  slot: counts,
});

export const addressSchema = v.object({
  mode: v.picklist(['managed', 'data']),
  type: v.string(),
  instance: instanceSchema,
  part: v.string(),
});

const ownSchema = v.object({
  address: addressSchema,
  born: v.number(),
  late: map<ExpressionMap[string]>(),
  dependencies: map<number>(),
  amends: v.array(v.string()),
  amendments: v.array(
    v.object({
      path: v.array(v.union([v.string(), v.number()])),
      value: v.custom<Value>((value) => value !== undefined),
      isRemoval: v.optional(v.literal(true)),
    }),
  ),
  tainted: v.boolean(),
  deleteFailed: v.boolean(),
  memo: map<Value>(),
  schemaVersion: v.number(),
});

export interface Snapshot {
  readonly project: string | undefined;
  /** Of the key that its secrets are sealed with. */
  readonly salt: string | undefined;
  decode(sealer: Sealer): State;
}

/** Reads what `writeDeployment` wrote. Anything else throws with the code `malformed`. */
export function readDeployment(text: string): Snapshot {
  const { deployment } = checked(envelopeSchema, parsed(text), 'the deployment');
  const [root, ...entries] = deployment.resources;
  const own = member(root.inputs, ownKey);
  requireFormat(isMap(own) ? member(own, 'format') : undefined);

  const decode = (sealer: Sealer): State => {
    const decodeMap = (json: ValueMap): ValueMap => decodeProperty(json, sealer) as ValueMap;
    const isProvider = ({ type }: PulumiResource): boolean => type.startsWith('pulumi:providers:');
    const connections = new Map(
      entries.filter(isProvider).map(({ urn, id, inputs, outputs }): [string, StoredConnection] => {
        const connection = checked(connectionSchema, decodeMap(outputs)[ownKey], urn);
        return [`${urn}::${id}`, { ...connection, settings: decodeMap(inputs) }];
      }),
    );
    const resourceOf = (entry: PulumiResource): StoredResource => {
      const { [ownKey]: ours, ...value } = decodeMap(entry.outputs);
      const { memo, schemaVersion, ...rest } = checked(ownSchema, ours, entry.urn);
      const connection = connections.get(entry.provider ?? '');
      if (!connection) throw failure('malformed', `The provider of ${entry.urn} is missing.`);
      const object = { inputs: decodeMap(entry.inputs), value, memo, schemaVersion };
      return { ...rest, connection, object, protect: entry.protect, deposed: entry.delete };
    };
    const { outputs, ...header } = checked(rootSchema, decodeMap(root.inputs)[ownKey], root.urn);
    const values = decodeMap(root.outputs);
    return {
      ...header,
      outputs: mapMembers(outputs, (output, name) => ({
        ...output,
        value: member(values, name) ?? null,
      })),
      resources: entries.filter((entry) => !isProvider(entry)).map(resourceOf),
      pending: deployment.pending_operations.map(({ type, resource }) => ({
        operation: operationNames[type],
        resource: resourceOf(resource),
      })),
    };
  };
  return {
    salt: deployment.secrets_providers?.state.salt,
    project: root.urn.split('::')[1],
    decode,
  };
}

export function requireFormat(format: Value | undefined): void {
  if (typeof format !== 'number') throw failure('malformed', 'It has no format version.');
  if (format > stateFormat) {
    throw failure('newer-format', `State has format ${format}, which a later topoplan wrote.`, {
      hint: `This one reads format ${stateFormat}. Upgrade it.`,
    });
  }
}

function parsed(text: string): Value {
  try {
    return parseJson(text);
  } catch (cause) {
    throw failure('malformed', `It is not JSON: ${messageOf(cause)}`, { cause });
  }
}

function checked<T>(schema: v.GenericSchema<unknown, T>, json: unknown, subject: string): T {
  const result = v.safeParse(schema, json, { abortEarly: true });
  if (result.success) return result.output;
  const path = v.getDotPath(result.issues[0]) ?? ownKey;
  throw failure('malformed', `In ${subject}, "${path}" is missing or of the wrong kind.`);
}
