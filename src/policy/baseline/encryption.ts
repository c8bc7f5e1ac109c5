import type { Context, Objection } from '../kit/index.js';
import type { Field } from './field.js';
import { hasRegionalSetting, ruleOf, type Check } from './rule.js';

export const unencryptedVolume = ruleOf({
  level: 'mandatory',
  description: 'Volumes and file systems are encrypted.',
  checks: {
    aws_ebs_volume: (volume, context) => ebs(volume, [volume], context),
    aws_instance: machine,
    aws_spot_instance_request: machine,
    aws_launch_configuration: (template, context) => machine(template, context).map(asAdvice),
    aws_launch_template: (template, context) => {
      const mappings = template.get('block_device_mappings').items();
      const disks = mappings.flatMap((mapping) => mapping.get('ebs').items());
      return ebs(template, disks, context).map(asAdvice);
    },
    aws_efs_file_system: (system, context) => unencrypted(system.get('encrypted'), context),
  },
});

export const unencryptedDatabase = ruleOf({
  level: 'mandatory',
  description: 'Databases are encrypted at rest.',
  checks: {
    aws_db_instance: database('replicate_source_db', 'restore_to_point_in_time'),
    aws_rds_cluster: database(
      'replication_source_identifier',
      'global_cluster_identifier',
      'restore_to_point_in_time',
    ),
    aws_docdb_cluster: database('global_cluster_identifier', 'restore_to_point_in_time'),
    aws_neptune_cluster: database('replication_source_identifier', 'global_cluster_identifier'),
    aws_redshift_cluster: onByDefault('encrypted'),
    aws_opensearch_domain: searchDomain,
    aws_elasticsearch_domain: searchDomain,
    aws_elasticache_replication_group: (group, context) =>
      unencrypted(group.get('at_rest_encryption_enabled'), context).map(asAdvice),
    aws_dax_cluster: (cluster, context) =>
      unencrypted(cluster.get('server_side_encryption').get('enabled'), context).map(asAdvice),
    azurerm_mssql_database: onByDefault('transparent_data_encryption_enabled'),
    azurerm_kusto_cluster: (cluster, context) =>
      unencrypted(cluster.get('disk_encryption_enabled'), context).map(asAdvice),
  },
});

function unencrypted(flag: Field, context: Context): Objection[] {
  if (flag.isTrue || flag.isAwaited) return [];
  if (flag.isUnknown) return [leftToDefault(flag)];
  const { action } = flag.resource;
  // Encrypting what exists takes a replacement, so a denial would hold up every later plan.
  if (context.format === 'terraform-plan' && (action === 'no-op' || action === 'update')) {
    const reason = 'This is not encrypted. Move its data to an encrypted copy.';
    return [flag.objection(reason, 'advisory')];
  }
  return [flag.objection('This is not encrypted at rest. Switch its encryption on.')];
}

function leftToDefault(flag: Field): Objection {
  const reason =
    'Encryption is not asked for, so the data may be stored in the clear. Switch it on.';
  return flag.objection(reason, 'advisory');
}

/** For caches, and for templates whose volumes the account may encrypt all the same. */
function asAdvice(objection: Objection): Objection {
  return { ...objection, level: 'advisory' };
}

function machine(instance: Field, context: Context): Objection[] {
  const root = instance.get('root_block_device');
  const others = instance.get('ebs_block_device').items();
  return ebs(instance, [root, ...others], context, root);
}

/** A disk that says nothing follows its snapshot, or else the account's default. */
function ebs(owner: Field, disks: readonly Field[], context: Context, root?: Field): Objection[] {
  return disks.flatMap((disk) => {
    const flag = disk.get('encrypted');
    if (!flag.isUnset) return unencrypted(flag, context);
    if (disk !== root && !disk.get('snapshot_id').isUnset) return [];
    const isDefault = hasRegionalSetting(
      owner,
      context,
      'aws_ebs_encryption_by_default',
      (setting) => !setting.get('enabled').isFalse,
    );
    return isDefault ? [] : [leftToDefault(flag)];
  });
}

/** A database that is made from a snapshot, or from one of the `origins`, is encrypted if that is. */
function database(...origins: string[]): Check {
  return (values, context) => {
    const flag = values.get('storage_encrypted');
    const isCopy = ['snapshot_identifier', ...origins].some((name) => !values.get(name).isUnset);
    if (!isCopy) return unencrypted(flag, context);
    return flag.isFalse ? unencrypted(flag, context).map(asAdvice) : [];
  };
}

function searchDomain(domain: Field, context: Context): Objection[] {
  return unencrypted(domain.get('encrypt_at_rest').get('enabled'), context);
}

function onByDefault(name: string): Check {
  return (values, context) => {
    const flag = values.get(name);
    return flag.isFalse ? unencrypted(flag, context) : [];
  };
}
