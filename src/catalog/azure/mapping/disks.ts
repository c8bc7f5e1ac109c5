import { Call, type Expression, type ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { computed, translate, unsupported, type FieldTable } from '../../cloud/field-table.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { isExternal, isExternalTarget } from '../../cloud/ownership.js';
import { partAt, peek } from '../../written/preview.js';
import { earlyBoolean } from '../../written/written.js';
import { link } from './names.js';
import { regular } from './regular.js';
import { ancestorOf } from './scope.js';
import { oneOf } from './spelling.js';
import { inAccount } from './storage.js';

const attachment = 'azurerm_virtual_machine_data_disk_attachment';

export const unmanaged = {
  refused: 'Azure has retired disks in storage accounts. Take it out, to get a managed disk.',
};
export const caching = oneOf('caching', 'None ReadOnly ReadWrite');
export const managedDisk = { fields: { storageAccountType: 'storage_account_type' } };

export const listedDiskFields: FieldTable = {
  name: 'name',
  diskSizeGB: 'disk_size_gb',
  createOption: { only: ['Empty', 'empty'] },
  managedDisk,
  vhd: unmanaged,
};

/** The account in which the plugin would have put a machine's disks. */
export function diskAccountOf(machine: CloudNode): Neighbour | undefined {
  return machine.relatedBy(...link('connected_to_storage_account'))[0];
}

/** The plugin deletes no disk, but one in an account that the blueprint owns goes with that. */
export function takesDisksAlong(account: Neighbour | undefined): boolean {
  return account !== undefined && !isExternalTarget(account);
}

/** A managed disk is as fast as the account would have been. */
export function diskTypeIn(account: Neighbour | undefined): Expression {
  if (!account) return 'Standard_LRS';
  return computed(
    (...names) =>
      names.some((it) => pythonText(it).startsWith('Premium')) ? 'Premium_LRS' : 'Standard_LRS',
    account.config.peek('accountType'),
    partAt(account.property('sku').value, 'name'),
  );
}

const byMachineAndDisk: ImportId = ({
  inputs: { virtual_machine_id: id, managed_disk_id: disk },
}) => `${pythonText(id ?? null)}/dataDisks/${pythonText(disk ?? null).replace(/.*\//, '')}`;

/** Adds the disks of `storageProfile.dataDisks`. Each is known by its LUN. */
export function addListedDisks(node: CloudNode, machine: Handle, own: ExpressionMap): void {
  const profile = node.config.nested('storageProfile');
  const account = diskAccountOf(node);
  if (profile.has('dataDisks') && !takesDisksAlong(account)) {
    throw unsupported(
      profile.written('dataDisks'),
      'The plugin would leave these disks behind, and a destroy here deletes them. Use azurerm_managed_disk nodes, which can be protected.',
    );
  }
  for (const [index, item] of profile.items('dataDisks').entries()) {
    const lun = item.take('lun') ?? index;
    const known = peek(lun);
    const part = `${typeof known === 'number' || typeof known === 'string' ? known : index}`;
    const inputs = {
      name: new Call('concat', [own['name'] ?? null, '-', part]),
      location: own['location'] ?? null,
      resource_group_name: own['resource_group_name'] ?? null,
      create_option: 'Empty',
      storage_account_type: diskTypeIn(account),
      ...translate(item, listedDiskFields),
    };
    const disk = node.resource('azurerm_managed_disk', inputs, {
      part,
      ignoreChanges: madeByConversion,
      importId: () => null,
    });
    const ends = { virtual_machine_id: machine('id'), managed_disk_id: disk('id'), lun };
    node.resource(
      attachment,
      { ...ends, caching: 'None', ...translate(item, { caching }) },
      { part, importId: byMachineAndDisk },
    );
  }
}

/** Attaches the DataDisk nodes that the machine's relationships name. */
export function attachDisks(node: CloudNode, machine: Expression): void {
  for (const { target, inputs } of node.linksRunning('attach_data_disk', 'detach_data_disk')) {
    const ends = { virtual_machine_id: machine, managed_disk_id: target.attribute('resource_id') };
    node.resource(
      attachment,
      { ...ends, lun: inputs.take('lun') ?? 0, caching: 'None' },
      { part: target.key, importId: byMachineAndDisk },
    );
  }
}

/** What differs in a disk that Azure has converted from a blob. None of it may replace the disk. */
const madeByConversion = ['name', 'create_option', 'source_uri', 'storage_account_id'];

export const dataDisk = regular({
  resource: 'azurerm_managed_disk',
  creation: 'create_data_disk',
  deletion: 'delete_data_disk',
  notes:
    'It is a managed disk, as Azure has retired those in storage accounts, and so has no uri. ' +
    'It is deleted with its node. Adoption needs the id of the converted disk.',
  defaults: { create_option: 'Empty' },
  fields: { size: 'disk_size_gb', container_name: { ignored: 'A managed disk is in none.' } },
  ignoreChanges: madeByConversion,
  variant(node) {
    if (!isExternal(node)) return {};
    throw unsupported(
      node.properties.written('use_external_resource'),
      'Azure has retired disks in storage accounts. Convert it, and attach it by an azurerm_virtual_machine_data_disk_attachment node.',
    );
  },
  inputs(node, inputs) {
    const account = ancestorOf(node, inAccount.relationship);
    const isForced = node.config.written('force_delete');
    if (earlyBoolean(isForced) === false && !takesDisksAlong(account)) {
      throw node.mistake(
        'A DataDisk that outlasts its node is not supported.',
        'Set force_delete. To keep it from a destroy, also set "lifecycle: {protect: true}".',
        'unsupported-field',
      );
    }
    return {
      ...inputs,
      location: inputs['location'] ?? account?.attribute('resource', 'location') ?? null,
      storage_account_type: diskTypeIn(account),
    };
  },
  attributes: (main) => ({ diskSizeGB: main('disk_size_gb') }),
});
