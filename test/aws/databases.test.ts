import { expect, it } from 'vitest';
import { describeOnAws, runsAllExamples } from './account.js';

const link = (kind: string, target: string): string =>
  `{ type: cloudify.relationships.aws.rds.${kind}.connected_to, target: ${target} }`;

const database = (deletion: string, more = ''): string => `
node_templates:
  zone:
    type: cloudify.nodes.aws.rds.Parameter
    properties: { resource_id: time_zone, resource_config: { kwargs: { ParameterValue: UTC, ApplyMethod: immediate } } }
  parameters:
    type: cloudify.nodes.aws.rds.ParameterGroup
    properties: { resource_id: Ours, resource_config: { kwargs: { DBParameterGroupFamily: mysql8.0, Description: Ours } } }
    relationships: [${link('parameter_group', 'zone')}]
  db:
    type: cloudify.nodes.aws.rds.Instance
    properties:
      resource_id: shop
      resource_config:
        kwargs: { DBInstanceClass: db.t3.small, Engine: mysql, AllocatedStorage: 20, MasterUsername: root, MasterUserPassword: typed-password }
    interfaces: { cloudify.interfaces.lifecycle: { delete: { inputs: { resource_config: ${deletion} } } } }
    relationships: [${link('instance', 'parameters')}]
${more}
outputs: { host: { value: { get_attribute: [db, Endpoint, Address] } } }`;

const replica = `
  copy:
    type: cloudify.nodes.aws.rds.InstanceReadReplica
    properties: { resource_id: copy, resource_config: { kwargs: { DBInstanceClass: db.t3.small } } }
    relationships: [${link('instance_read_replica', 'db')}]`;

describeOnAws('RDS', (account) => {
  it("plans an instance with RDS's defaults and the plugin's deletion", async () => {
    const { resource_changes } = await account.withNodes(database('{}', replica)).plan();
    const after = Object.fromEntries(resource_changes.map((it) => [it.address, it.change.after]));
    expect(after).toMatchObject({
      'aws_db_parameter_group.parameters': { parameter: [{ name: 'time_zone', value: 'UTC' }] },
      'aws_db_instance.copy': { replicate_source_db: 'shop', publicly_accessible: false },
      'aws_db_instance.db': {
        parameter_group_name: 'ours',
        backup_retention_period: 1,
        publicly_accessible: true,
        skip_final_snapshot: true,
        apply_immediately: true,
      },
    });
  });

  it('refuses an instance that could not be deleted', async () => {
    const { stderr } = await account
      .withNodes(database('{ DeleteAutomatedBackups: false }'))
      .run('plan');
    expect(stderr).toContain('its final snapshot has no name');
  });

  // The provider waits a minute or more for each instance.
  it.runIf(runsAllExamples)(
    'takes the final snapshot that is asked for',
    { timeout: 600_000 },
    async () => {
      const ours = account.withNodes(database('{ FinalDBSnapshotIdentifier: last }'));
      await ours.apply();
      expect(await account.call('rds', 'describe_db_instances')).toMatchObject({
        DBInstances: [
          { Endpoint: { Address: await ours.output('host') }, BackupRetentionPeriod: 1 },
        ],
      });
      expect(
        await account.call('rds', 'describe_db_parameters', { DBParameterGroupName: 'ours' }),
      ).toMatchObject({
        Parameters: [{ ParameterName: 'time_zone', ParameterValue: 'UTC' }],
      });
      expect(ours.storedText()).not.toContain('typed-password');
      await ours.must('destroy', '--yes');
      expect(
        await account.call('rds', 'describe_db_snapshots', { DBSnapshotIdentifier: 'last' }),
      ).toMatchObject({
        DBSnapshots: [{ DBInstanceIdentifier: 'shop' }],
      });
    },
  );

  // moto gives all instances one resource id, so the provider cannot read a second one.
  it.runIf(runsAllExamples)(
    'plans rds-feature-demo, and applies all but its replica',
    { timeout: 900_000 },
    async () => {
      const ours = account.example('rds-feature-demo/blueprint.yaml');
      const ask = (operation: string): Promise<object> =>
        account.call('rds', operation, {}, 'us-east-2');
      expect(await ours.actions()).toMatchObject({
        'aws_db_instance.rds_mysql_read_replica': 'create',
      });
      await ours.apply('--target', 'rds_mysql_instance');
      expect(await ask('describe_db_instances')).toMatchObject({
        DBInstances: [
          {
            DBInstanceIdentifier: 'devdbinstancea',
            PubliclyAccessible: false,
            DBSubnetGroup: { DBSubnetGroupName: 'dev-rds-subnet-groupa', Subnets: [{}, {}] },
            OptionGroupMemberships: [{ OptionGroupName: 'dev-rds-option-groupa' }],
            DBParameterGroups: [{ DBParameterGroupName: 'dev-rds-param-groupa' }],
          },
        ],
      });
      expect(ours.storedText()).not.toContain('Password1234');
      const parameters = await account.call<{ Parameters: object[] }>(
        'rds',
        'describe_db_parameters',
        { DBParameterGroupName: 'dev-rds-param-groupa' },
        'us-east-2',
      );
      expect(parameters.Parameters).toContainEqual(
        expect.objectContaining({ ParameterName: 'time_zone', ParameterValue: 'US/Eastern' }),
      );
      // moto does not report an option's port and groups.
      expect(await ours.actions()).toEqual({
        'aws_db_instance.rds_mysql_read_replica': 'create',
        'aws_db_option_group.rds_option_group': 'update',
      });
      await ours.must('destroy', '--yes');
      expect(await ask('describe_db_instances')).toMatchObject({ DBInstances: [] });
      expect(await ask('describe_db_subnet_groups')).toMatchObject({ DBSubnetGroups: [] });
    },
  );
});
