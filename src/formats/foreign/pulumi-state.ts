import * as v from 'valibot';
import { formatAddress } from '../../model/address.js';
import { warning, type Diagnostic } from '../../model/diagnostic.js';
import type { ForeignDocument, ForeignResource } from '../../model/document.js';
import { formatJson } from '../../model/json.js';
import { withValueAt, type Path } from '../../model/path.js';
import type { Value, ValueMap } from '../../model/value.js';
import { stackType } from '../pulumi-names.js';
import { addressSchema } from '../pulumi-reader.js';
import { ownKey } from '../pulumi-writer.js';
import { objectAddress } from './addresses.js';
import { assemble, stored, storedOutputs } from './assembly.js';
import { at, each, edited, listAt, mapAt, textAt, textsAt, type Edit } from './editing.js';
import { deploymentIn } from './pulumi-envelope.js';
import { hidden, PulumiValues, type SealerFor } from './pulumi-values.js';
import { copyConcealer, copyDetector } from './secrecy.js';
import { mapSchema, nameSchema, type Source } from './source.js';

const entrySchema = v.pipe(
  v.object({
    urn: v.pipe(v.string(), v.regex(/^urn:pulumi:.*::.*::.*::/s)),
    type: nameSchema,
    custom: v.nullish(v.boolean(), false),
    delete: v.nullish(v.boolean(), false),
    id: v.nullish(v.string(), ''),
    inputs: v.nullish(mapSchema),
    outputs: v.nullish(mapSchema),
  }),
  // Only a custom resource may have an id.
  v.forward(
    v.check(({ custom, id }) => custom || id === ''),
    ['id'],
  ),
);

const deploymentSchema = v.object({
  resources: v.nullish(v.array(entrySchema), []),
  pending_operations: v.nullish(v.array(v.object({ type: v.string(), resource: entrySchema })), []),
});

/** The members of a deployment, in any version, that hold no resources. */
const otherMembers = [
  'manifest',
  'time',
  'secrets_providers',
  'metadata',
  'snippets',
  'extensions',
];

/** Reads what `pulumi stack export` prints, or a checkpoint of Pulumi's file backend. */
export function readPulumiState(
  json: ValueMap,
  source: Source,
  sealerFor: SealerFor | undefined,
): ForeignDocument {
  const { json: deployment, path } = deploymentIn(json, source);
  const checked = source.checked(deploymentSchema, deployment, path);
  if (checked.resources.length === 0) {
    source.requireUnderstood(deployment, [...Object.keys(checked), ...otherMembers], path);
  }
  const isPassphrase = textAt(deployment, 'secrets_providers', 'type') === 'passphrase';
  const salt = textAt(deployment, 'secrets_providers', 'state', 'salt');
  const values = new PulumiValues(source, () => (isPassphrase ? sealerFor?.(salt) : undefined));

  const decoded = values.decode(deployment, path);
  const concealed = editValues(decoded, copyConcealer(decoded));
  const resources = resourcesOf(concealed, path, source);
  const root = resources.find(({ type, pulumi }) => type === stackType && !pulumi?.rest.parent);
  const replaced = (): Value => {
    const isCopy = copyDetector(decoded);
    const withoutCopies = editValues(deployment, (value) => hidden(value, isCopy));
    const isEmpty = Object.keys(deployment).length === 0;
    return hidden(isEmpty ? json : withValueAt(json, path, withoutCopies), () => false);
  };
  return assemble(
    {
      format: 'pulumi-state',
      resources,
      outputs: storedOutputs(root?.after ?? {}),
      secrets: decoded,
      warnings: [
        ...sealedWarnings(values.sealed, isPassphrase, source),
        ...checked.pending_operations.map(({ type, resource }, index) =>
          warning('pending-operation', `A run was interrupted while ${type} this resource.`, {
            address: resource.urn,
            ...source.locate([...path, 'pending_operations', index]),
          }),
        ),
      ],
      json: (showSensitive) => formatJson(showSensitive ? values.opened(json) : replaced()),
    },
    source,
  );
}

/** An id cannot be a secret, so Pulumi writes one that is made from a secret in the clear. */
function editValues(deployment: Value, edit: Edit): Value {
  const names = ['id', 'importID', 'inputs', 'defaults', 'outputs', 'initErrors'];
  const edits = Object.fromEntries(names.map((name) => [name, edit]));
  const resource: Edit = (entry) => edited(entry, edits);
  return edited(deployment, {
    resources: each(resource),
    pending_operations: each((operation) => edited(operation, { resource })),
  });
}

function resourcesOf(deployment: Value, path: Path, source: Source): ForeignResource[] {
  const oldCopies = new Map<string, number>();
  return listAt(deployment, 'resources').map((entry, index): ForeignResource => {
    const { urn: _urn, custom, inputs: _inputs, outputs: _outputs, ...rest } = mapAt(entry);
    const urn = textAt(entry, 'urn');
    const copy = rest.delete === true ? (oldCopies.get(urn) ?? 0) + 1 : undefined;
    if (copy) oldCopies.set(urn, copy);
    const resource: ForeignResource = {
      address: objectAddress(urn, copy?.toString()),
      mode: rest.external === true ? 'data' : 'managed',
      type: textAt(entry, 'type'),
      name: urn.split('::').slice(3).join('::'),
      provider: textAt(entry, 'provider'),
      ...stored(mapAt(entry, 'outputs')),
      id: rest.id || null,
      notes: notesOf(entry),
      urn,
      dependsOn: textsAt(entry, 'dependencies'),
      pulumi: { urn, isCustom: custom === true, inputs: mapAt(entry, 'inputs'), rest },
      sourcesOf: ([name]) =>
        name === undefined
          ? textsAt(entry, 'dependencies')
          : textsAt(entry, 'propertyDependencies', String(name)),
      locate: source.locator([...path, 'resources', index], ['outputs']),
    };
    return asPlanned(resource, copy);
  });
}

/** A resource of our own state has its provider's property names, so it is shown as a plan has it. */
function asPlanned(resource: ForeignResource, copy: number | undefined): ForeignResource {
  const { [ownKey]: own, ...value } = resource.after ?? {};
  const parsed = v.safeParse(addressSchema, at(own ?? null, 'address'));
  if (!parsed.success) return resource;
  const { pulumi: _, ...rest } = resource;
  const { mode, type, instance } = parsed.output;
  const address = objectAddress(formatAddress(parsed.output), copy?.toString());
  return {
    ...rest,
    address,
    mode,
    type,
    name: instance.node,
    ...stored(value),
    sourcesOf: () => [],
  };
}

function notesOf(entry: Value): string[] {
  return [
    at(entry, 'protect') === true && 'protected',
    at(entry, 'taint') === true && 'tainted',
    at(entry, 'pendingReplacement') === true && 'deleted, and not yet made again',
    listAt(entry, 'initErrors').length > 0 && 'its creation failed part way',
  ].filter((note) => note !== false);
}

function sealedWarnings(count: number, isPassphrase: boolean, { file }: Source): Diagnostic[] {
  if (count === 0) return [];
  const subject = count === 1 ? '1 encrypted secret' : `${count} encrypted secrets`;
  const passphrase = isPassphrase ? 'Set PULUMI_CONFIG_PASSPHRASE, or write' : 'Write';
  return [
    warning('sealed-secrets', `${file} has ${subject}, which analyzers see as unknown.`, {
      hint: `${passphrase} the file with "pulumi stack export --show-secrets".`,
    }),
  ];
}
