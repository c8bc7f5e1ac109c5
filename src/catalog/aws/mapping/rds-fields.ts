import { concealed } from '../../cloud/conversions.js';
import { snakeCased, type FieldTable } from '../../cloud/field-table.js';
import { tagsRule } from './tags.js';

const sharedFields: FieldTable = {
  ...snakeCased(
    'AllocatedStorage MaxAllocatedStorage StorageType StorageThroughput Iops KmsKeyId Port',
    'AvailabilityZone MultiAZ PubliclyAccessible NetworkType DBSubnetGroupName VpcSecurityGroupIds',
    'OptionGroupName AutoMinorVersionUpgrade CopyTagsToSnapshot DeletionProtection Domain',
    'MonitoringInterval MonitoringRoleArn PerformanceInsightsRetentionPeriod DedicatedLogVolume',
    'DomainIAMRoleName CustomIamInstanceProfile PerformanceInsightsKMSKeyId',
  ),
  DBInstanceIdentifier: 'identifier',
  DBInstanceClass: 'instance_class',
  DBParameterGroupName: 'parameter_group_name',
  CACertificateIdentifier: 'ca_cert_identifier',
  EnableIAMDatabaseAuthentication: 'iam_database_authentication_enabled',
  EnablePerformanceInsights: 'performance_insights_enabled',
  EnableCloudwatchLogsExports: 'enabled_cloudwatch_logs_exports',
  Tags: tagsRule,
};

export const instanceFields: FieldTable = {
  ...sharedFields,
  ...snakeCased(
    'DBName Engine EngineVersion EngineLifecycleSupport LicenseModel StorageEncrypted Timezone',
    'BackupRetentionPeriod CharacterSetName NcharCharacterSetName',
    'ManageMasterUserPassword MasterUserSecretKmsKeyId',
  ),
  MasterUsername: 'username',
  MasterUserPassword: concealed('password'),
  PreferredBackupWindow: 'backup_window',
  PreferredMaintenanceWindow: 'maintenance_window',
};

export const replicaFields: FieldTable = {
  ...sharedFields,
  SourceDBInstanceIdentifier: 'replicate_source_db',
  ReplicaMode: 'replica_mode',
};

export const deletionFields: FieldTable = {
  ...snakeCased('SkipFinalSnapshot DeleteAutomatedBackups'),
  FinalDBSnapshotIdentifier: 'final_snapshot_identifier',
  DBInstanceIdentifier: { ignored: "The node's own id takes its place." },
};

/** For each runtime property: the attribute of the resource, and that of its data source. */
export const reported = {
  DBName: ['db_name', 'db_name'],
  DBInstanceClass: ['instance_class', 'db_instance_class'],
  DbiResourceId: ['resource_id', 'resource_id'],
  Engine: ['engine', 'engine'],
  EngineVersion: ['engine_version_actual', 'engine_version'],
  MasterUsername: ['username', 'master_username'],
  AllocatedStorage: ['allocated_storage', 'allocated_storage'],
  AvailabilityZone: ['availability_zone', 'availability_zone'],
  MultiAZ: ['multi_az', 'multi_az'],
  PubliclyAccessible: ['publicly_accessible', 'publicly_accessible'],
  StorageType: ['storage_type', 'storage_type'],
  aws_resource_id: ['identifier', 'db_instance_identifier'],
  aws_resource_arn: ['arn', 'db_instance_arn'],
} as const;
