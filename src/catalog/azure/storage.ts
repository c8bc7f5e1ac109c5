import { each } from '../declare/properties.js';
import { area, dataPrefix, grouped, located, resource, resourceTasks } from './resource.js';

export const storage = area(
  {
    'storage.StorageAccount': resource(
      {
        ...grouped('2015-06-15'),
        sku: 'any?',
        resource_config: `${dataPrefix}storage.StorageAccountConfig`,
      },
      resourceTasks('storage.storageaccount')('create delete'),
    ),
    'storage.DataDisk': resource(
      { ...located, resource_config: `${dataPrefix}storage.DataDiskConfig?` },
      resourceTasks('storage.disk')('create=create_data_disk delete=delete_data_disk'),
    ),
    'storage.FileShare': resource(
      {
        ...located,
        storage_account_name: 'string?',
        resource_config: `${dataPrefix}storage.FileShareConfig?`,
      },
      resourceTasks('storage.file')('create delete'),
    ),
  },
  {
    'storage.StorageAccountConfig': {
      accountType: 'string?',
      ...each('any?', 'networkAcls supportsHttpsTrafficOnly encryption keySource'),
    },
    'storage.DataDiskConfig': {
      container_name: ['string', 'vhds'],
      size: ['any', 20],
      force_delete: ['any', false],
    },
    'storage.FileShareConfig': each('any?', 'metadata quota fail_on_exist'),
  },
);
