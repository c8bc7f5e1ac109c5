import type { Member } from '../../catalog/errand.js';
import type { Heritage } from '../../engine/adoption.js';
import { resourceToImport } from '../../engine/importing.js';
import type { ExportedInstance } from '../../formats/cloudify-instances.js';
import { formatAddress, formatInstance, outermostNode } from '../../model/address.js';
import { diagnosticsOf, error, warning, type Diagnostic } from '../../model/diagnostic.js';
import { moduleType } from '../../model/module/names.js';
import type { Redactor } from '../../model/redaction.js';
import type { Desired } from '../../model/resource.js';
import { mapOf, type ValueMap } from '../../model/value.js';
import type { Compiled } from '../compile.js';
import type { AdoptionChoices } from '../options.js';
import { concealProperties } from './properties.js';

/** What Cloudify knows of each resource that is to be adopted, by address. */
export function heritageOf(
  { desired, members }: Compiled,
  exported: readonly ExportedInstance[],
  choices: AdoptionChoices,
  redactor: Redactor,
): { heritages: Map<string, Heritage>; diagnostics: Diagnostic[] } {
  const { ids, skipped, diagnostics } = readChoices(desired, choices);
  const all = [...members().values()];
  const components = new Set(
    all.flatMap(({ instance: { address } }) => (address.within ? [outermostNode(address)] : [])),
  );
  const known = new Map(exported.map((it) => [it.id, it.runtime_properties ?? {}]));
  const heritages = new Map<string, Heritage>();
  for (const member of all.filter(({ instance }) => !instance.address.within)) {
    const properties = known.get(member.instance.id);
    const isComponent = components.has(member.instance.address.node);
    diagnostics.push(...remarksOn(member, properties, isComponent));
    if (!properties || isComponent) continue;
    // A copy of what a resource gives would hide its later changes from scripts.
    const own = mapOf(
      Object.entries(properties).filter(([name]) => !member.attributes.includes(name)),
    );
    for (const address of [...member.scripts, ...member.bodies].filter((it) => !skipped.has(it))) {
      const id = ids.get(address);
      const kept = member.scripts.includes(address) ? own : properties;
      const lacksState =
        id === undefined && desired.resources.get(address)?.address.type === moduleType;
      heritages.set(address, {
        id,
        properties,
        concealed: () => concealProperties(kept, redactor),
        obstacle: lacksState ? moduleNeedsState(address) : undefined,
      });
    }
  }
  return { heritages, diagnostics };
}

function readChoices(
  desired: Desired,
  { id: pairs = [], skip = [] }: AdoptionChoices,
): { ids: Map<string, string>; skipped: Set<string>; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const addressOf = (name: string): string[] => {
    try {
      return [formatAddress(resourceToImport(desired, name).address)];
    } catch (thrown) {
      diagnostics.push(...diagnosticsOf(thrown));
      return [];
    }
  };
  const ids = pairs.flatMap((pair) => {
    const [, name, id] = /^((?:[^="]|"[^"]*")+)=(.+)$/s.exec(pair) ?? [];
    if (name && id) return addressOf(name).map((address) => [address, id] as const);
    diagnostics.push(error('invalid-id', `"${pair}" is not ADDRESS=ID.`));
    return [];
  });
  return { ids: new Map(ids), skipped: new Set(skip.flatMap(addressOf)), diagnostics };
}

function remarksOn(
  { instance, scripts, bodies }: Member,
  properties: ValueMap | undefined,
  isComponent: boolean,
): Diagnostic[] {
  const [name, place] = [formatInstance(instance.address), instance.locate()];
  if (isComponent) {
    return [
      error(
        'unsupported-adoption',
        `"${name}" is a Component, which is a deployment of its own on the manager.`,
        {
          ...place,
          hint: 'Adopt that deployment by itself into this store. Then give the node its "deployment: {id: ID, external_resource: true}".',
        },
      ),
    ];
  }
  if (!properties) {
    const message = `The file has no instance of "${name}", so the next apply installs one.`;
    return [warning('missing-instance', message, place)];
  }
  const isInert = scripts.length + bodies.length === 0 && instance.operations.size === 0;
  const lost = isInert ? Object.keys(properties) : [];
  if (lost.length === 0) return [];
  const message = `"${name}" has no operation, so its runtime properties are not kept: ${lost.join(', ')}.`;
  const hint = 'Set those that other nodes read as its properties.';
  return [warning('properties-not-kept', message, { ...place, hint })];
}

function moduleNeedsState(address: string): Diagnostic {
  return error('unsupported-adoption', "A Terraform module's state is not in the export.", {
    hint: `Save it with "terraform state pull > FILE" in the module's folder on the manager, and pass --id '${address}=FILE'.`,
  });
}
