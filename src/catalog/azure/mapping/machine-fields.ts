import { failure } from '../../../model/diagnostic.js';
import { pythonJson } from '../../../model/python-json.js';
import { pythonText } from '../../../model/python-text.js';
import { isList, isMap, type Value } from '../../../model/value.js';
import { converted } from '../../cloud/conversions.js';
import { snakeCased, type FieldTable } from '../../cloud/field-table.js';
import { caching, listedDiskFields, managedDisk, unmanaged } from './disks.js';
import { oneOf } from './spelling.js';

function inBase64(data: Value): Value {
  const text = isMap(data) || isList(data) ? pythonJson(data) : pythonText(data);
  return Buffer.from(text).toString('base64');
}

/** Azure writes a key to no other place than this. */
function userOf(path: Value): Value {
  const [, user] = /^\/home\/([^/]+)\/\.ssh\/authorized_keys$/.exec(pythonText(path)) ?? [];
  if (user !== undefined) return user;
  throw failure('invalid-property', "A key's path must be /home/USER/.ssh/authorized_keys.");
}

const linux: FieldTable = {
  disablePasswordAuthentication: 'disable_password_authentication',
  provisionVMAgent: 'provision_vm_agent',
  ssh: {
    fields: {
      publicKeys: {
        to: 'admin_ssh_key',
        fields: {
          keyData: 'public_key',
          path: converted('username', userOf),
        },
      },
    },
  },
};

const windows: FieldTable = {
  provisionVMAgent: 'provision_vm_agent',
  enableAutomaticUpdates: 'automatic_updates_enabled',
  timeZone: 'timezone',
  winRM: {
    fields: {
      listeners: {
        to: 'winrm_listener',
        fields: { protocol: oneOf('protocol', 'Http Https'), certificateUrl: 'certificate_url' },
      },
    },
  },
};

function fieldsWith(configuration: FieldTable, disks: FieldTable = {}): FieldTable {
  return {
    hardwareProfile: { fields: { vmSize: 'size' } },
    storageProfile: {
      fields: {
        ...disks,
        imageReference: {
          fields: {
            id: 'source_image_id',
            publisher: 'source_image_reference.publisher',
            offer: 'source_image_reference.offer',
            sku: 'source_image_reference.sku',
            version: 'source_image_reference.version',
          },
        },
        osDisk: {
          to: 'os_disk',
          fields: {
            name: 'name',
            caching,
            diskSizeGB: 'disk_size_gb',
            managedDisk,
            createOption: { only: ['FromImage', 'fromImage'] },
            osType: { ignored: 'The image decides it.' },
            vhd: unmanaged,
            image: unmanaged,
          },
        },
      },
    },
    osProfile: {
      fields: {
        ...snakeCased('computerName adminUsername adminPassword'),
        customData: converted('custom_data', inBase64),
        ...configuration,
      },
    },
  };
}

export const linuxFields = fieldsWith({ linuxConfiguration: { fields: linux } });
export const windowsFields = fieldsWith({ windowsConfiguration: { fields: windows } });

export const spotFields: FieldTable = {
  ...snakeCased('priority eviction_policy'),
  billing_profile: { fields: { max_price: 'max_bid_price' } },
};

export const planFields = snakeCased('name publisher product');

/** All the keys of a machine's request, whatever its system. */
export const machineSpelling = fieldsWith(
  { linuxConfiguration: { fields: linux }, windowsConfiguration: { fields: windows } },
  { dataDisks: { fields: { ...listedDiskFields, lun: 'lun', caching } } },
);
