import { Call, type Expression, type ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { isList, isMap, type Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { converted } from '../../cloud/conversions.js';
import { computed, type FieldRule } from '../../cloud/field-table.js';
import { peek } from '../../written/preview.js';
import { globalName } from './names.js';
import { regular, type AzureTypes } from './regular.js';
import { ancestorOf, groupOf, lookUpParent, type Parent } from './scope.js';
import { oneOf } from './spelling.js';

export const inAccount: Parent = {
  relationship: 'contained_in_storage_account',
  property: 'storage_account_name',
  source: 'azurerm_storage_account',
};

const alwaysOn = { fields: { enabled: { only: [true] }, keyType: { only: ['Account'] } } };
const services = { blob: alwaysOn, file: alwaysOn, queue: alwaysOn, table: alwaysOn };
const byMicrosoft = { only: ['Microsoft.Storage'] };

/** A list of rules that each allow one thing, as the list of those things. */
function allowed(to: string, ...keys: readonly string[]): FieldRule {
  const subject = (rule: Value): Value =>
    isMap(rule) ? (keys.map((key) => rule[key]).find((it) => it !== undefined) ?? rule) : rule;
  return { to, convert: (rules) => computed((it) => (isList(it) ? it.map(subject) : it), rules) };
}

/** `Standard_LRS` is a tier and a kind of replication. */
function skuOf({ properties, config }: CloudNode): ExpressionMap {
  const sku = properties.nested('sku');
  sku.ignore('tier');
  const [newer, older] = [sku.take('name'), config.take('accountType')];
  const name = newer ?? older;
  const word = (index: number): Expression =>
    name && computed((it) => pythonText(it).split('_')[index] ?? '', name);
  return { account_tier: word(0), account_replication_type: word(1) };
}

/** A group's id has the subscription's, which tells apart those who deploy the same blueprint. */
function uniqueName(node: CloudNode): Expression {
  const group = ancestorOf(node, 'contained_in_resource_group');
  const scope = group?.attribute('resource_id') ?? groupOf(node);
  return computed((it) => globalName(node, pythonText(it)), scope);
}

const account = regular({
  resource: 'azurerm_storage_account',
  notes:
    'It is of the kind StorageV2, which succeeds the one that the plugin makes. ' +
    'As in the plugin, it accepts plain HTTP unless api_version is 2019-04-01 or later, or supportsHttpsTrafficOnly is true.',
  lookUp: 'name',
  defaults: { allow_nested_items_to_be_public: false },
  fields: {
    supportsHttpsTrafficOnly: 'https_traffic_only_enabled',
    networkAcls: {
      to: 'network_rules',
      defaults: { default_action: 'Allow' },
      fields: {
        defaultAction: oneOf('default_action', 'Allow Deny'),
        bypass: converted('bypass', (it) => pythonText(it).split(/\s*,\s*/)),
        ipRules: allowed('ip_rules', 'value', 'ip_address_or_range'),
        virtualNetworkRules: allowed(
          'virtual_network_subnet_ids',
          'id',
          'virtual_network_resource_id',
        ),
      },
    },
    encryption: { fields: { ...services, services: { fields: services }, keySource: byMicrosoft } },
    keySource: byMicrosoft,
  },
  inputs(node, inputs) {
    const version = peek(node.properties.take('api_version'));
    return {
      https_traffic_only_enabled: typeof version !== 'string' || version >= '2019-04-01',
      ...inputs,
      ...skuOf(node),
      ...(!node.properties.has('name') && { name: uniqueName(node) }),
    };
  },
  attributes: (main) => ({
    resource: {
      id: main('id'),
      name: main('name'),
      location: main('location'),
      primary_endpoints: {
        blob: main('primary_blob_endpoint'),
        file: main('primary_file_endpoint'),
        queue: main('primary_queue_endpoint'),
        table: main('primary_table_endpoint'),
      },
    },
  }),
});

const share = regular({
  resource: 'azurerm_storage_share',
  within: { parent: inAccount, by: 'storage_account_id', segment: 'fileServices/default/shares' },
  lookUp: 'name',
  defaults: { quota: 5120 },
  fields: {
    quota: 'quota',
    metadata: 'metadata',
    fail_on_exist: { ignored: 'The provider never takes over a share that exists.' },
  },
  // The quota that Azure gives by default depends on the account.
  variant: ({ config }) => ({ ignoreChanges: config.has('quota') ? [] : ['quota'] }),
  attributes(main, node) {
    const owner = lookUpParent(node, inAccount);
    return {
      quota: main('quota'),
      metadata: main('metadata'),
      storage_account: owner('name'),
      username: owner('name'),
      password: owner('primary_access_key'),
      uri: new Call('concat', [owner('primary_file_host'), '/', main('name')]),
      // Blueprints read it, and the plugin no longer sets it.
      created: null,
    };
  },
});

export const storage: AzureTypes = {
  'storage.StorageAccount': account,
  'storage.FileShare': share,
};
