import { managedCluster } from './cluster.js';
import { dataDisk } from './disks.js';
import { extension } from './extensions.js';
import { machine } from './machine.js';
import { regular, type AzureTypes } from './regular.js';

const faultDomains = 'platform_fault_domain_count';

export const compute: AzureTypes = {
  'compute.VirtualMachine': machine,
  'compute.WindowsVirtualMachine': {
    ...machine,
    resource: 'azurerm_windows_virtual_machine',
    notes: 'A VirtualMachine whose start runs a script, as an extension of its own.',
  },
  'compute.VirtualMachineExtension': extension,
  'compute.AvailabilitySet': regular({
    resource: 'azurerm_availability_set',
    notes:
      'A new one is aligned, as managed disks need, and has by default the two fault domains that each region offers.',
    lookUp: 'name',
    defaults: { managed: true, [faultDomains]: 2 },
    fields: {
      platformUpdateDomainCount: 'platform_update_domain_count',
      platformFaultDomainCount: faultDomains,
      sku: { fields: { name: { only: ['Aligned', 'aligned'] } } },
    },
    variant: ({ config }) => ({
      ignoreChanges: ['managed', ...(config.has('platformFaultDomainCount') ? [] : [faultDomains])],
    }),
  }),
  'compute.ManagedCluster': managedCluster,
  'compute.ContainerService': {
    reason: 'Azure has retired its Container Service.',
    wayOut: 'Use a ManagedCluster.',
  },
  'storage.DataDisk': dataDisk,
};
