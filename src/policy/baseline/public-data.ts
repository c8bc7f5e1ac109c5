import type { Objection } from '../kit/index.js';
import type { Field } from './field.js';
import { isWorld } from './ports.js';
import { ruleOf, type Check } from './rule.js';

const anyAddress = 'Any address may connect to this database. Allow only those that need it.';

export const publicDatabase = ruleOf({
  level: 'mandatory',
  description: 'No database faces the internet.',
  checks: {
    aws_db_instance: publicAddress,
    aws_rds_cluster_instance: publicAddress,
    aws_rds_shard_group: publicAddress,
    aws_neptune_cluster_instance: publicAddress,
    aws_redshift_cluster: publicAddress,
    aws_redshiftserverless_workgroup: publicAddress,
    aws_lightsail_database: publicAddress,
    aws_dms_replication_instance: publicAddress,
    azurerm_mssql_firewall_rule: azureFirewall,
    azurerm_mysql_flexible_server_firewall_rule: azureFirewall,
    azurerm_postgresql_flexible_server_firewall_rule: azureFirewall,
    google_sql_database_instance: (instance) => {
      const networks = instance.get('settings').get('ip_configuration').get('authorized_networks');
      return networks
        .items()
        .map((network) => network.get('value'))
        .filter((range) => range.texts.some(isWorld))
        .map((range) => range.objection(anyAddress));
    },
  },
});

export const publicSnapshot = ruleOf({
  level: 'mandatory',
  description: 'No snapshot or machine image is shared with every account.',
  checks: {
    aws_db_snapshot: sharedBy('shared_accounts'),
    aws_db_snapshot_copy: sharedBy('shared_accounts'),
    aws_db_cluster_snapshot: sharedBy('shared_accounts'),
    aws_rds_cluster_snapshot_copy: sharedBy('shared_accounts'),
    aws_ami_launch_permission: sharedBy('group'),
  },
});

function publicAddress(database: Field): Objection[] {
  const flag = database.get('publicly_accessible');
  const reason =
    'This gives the database a public address. Set it to false, and connect from within the network.';
  return flag.isTrue ? [flag.objection(reason)] : [];
}

function azureFirewall(rule: Field): Objection[] {
  const [start, end] = [rule.get('start_ip_address'), rule.get('end_ip_address')];
  const isEvery = start.text === '0.0.0.0' && end.text === '255.255.255.255';
  return isEvery ? [end.objection(anyAddress)] : [];
}

function sharedBy(name: string): Check {
  return (snapshot) => {
    const accounts = snapshot.get(name);
    const reason = 'Every AWS account can copy this. Name the accounts in place of "all".';
    return accounts.texts.includes('all') ? [accounts.objection(reason)] : [];
  };
}
