import { join } from 'node:path';
import { expect, it } from 'vitest';
import { exported, reply } from '../support/cloudify-export.js';
import { describeOnAws, hasExamples, region, runsAllExamples } from './account.js';
import {
  application,
  classic,
  events,
  files,
  network,
  node,
  scaling,
  templates,
} from './balancing-nodes.js';

const inputs = { aws_access_key_id: 'id', aws_secret_access_key: 'key', aws_region_name: region };

/** The nodes that have an id in AWS. */
const identified = 'vpc a b topic launch group front lb pool http rule disk mount tick'.split(' ');

function outputOf(reads: Record<string, readonly string[]>): string {
  const members = Object.entries(reads).map(([key, path]) => [key, { get_attribute: path }]);
  return `outputs: { all: { value: ${JSON.stringify(Object.fromEntries(members))} } }\n`;
}

describeOnAws(
  'the examples of balancing and scaling',
  (account) => {
    // moto gives groups, hooks and policies settings that nobody asked for, so these plan updates.
    it.runIf(runsAllExamples).each([
      ['blueprint.yaml', { LaunchConfigurationName: 'pmcfy_lc', InstanceType: 't2.micro' }],
      ['test.yaml', { LaunchConfigurationName: 'test-lauchconfig3', InstanceType: 't2.large' }],
    ])(
      'applies and destroys autoscaling-feature-demo/%s',
      async (file, launch) => {
        const look = async (): Promise<object> => ({
          ...(await account.call<object>('autoscaling', 'describe_auto_scaling_groups')),
          ...(await account.call<object>('autoscaling', 'describe_launch_configurations')),
        });
        const ours = account.example(`autoscaling-feature-demo/${file}`, inputs);
        await ours.apply();
        expect(await look()).toMatchObject({
          AutoScalingGroups: [{ LaunchConfigurationName: launch.LaunchConfigurationName }],
          LaunchConfigurations: [launch],
        });
        expect(new Set(Object.values(await ours.actions()))).toEqual(new Set(['update']));
        await ours.must('destroy', '--yes');
        expect(await look()).toMatchObject({ AutoScalingGroups: [], LaunchConfigurations: [] });
      },
      180_000,
    );

    // moto describes a stickiness policy without its period, which the provider cannot read.
    it.runIf(hasExamples)('plans elb-feature-demo', async () => {
      const { resource_changes: changes } = await account
        .example('elb-feature-demo/blueprint.yaml')
        .plan();
      expect(Object.fromEntries(changes.map((it) => [it.address, it.change.after]))).toMatchObject({
        'aws_elb.classic_elb': {
          listener: [{ lb_port: 80, instance_port: 8080 }],
          health_check: [{ interval: 15 }],
          cross_zone_load_balancing: true,
          idle_timeout: 120,
        },
        'aws_elb_attachment.instance1["classic_elb"]': {},
        'aws_lb_cookie_stickiness_policy.classic_stickiness_policy': { lb_port: 80 },
      });
    });

    // To apply it would log in to its machine.
    it.runIf(runsAllExamples)('plans efs-feature-demo', async () => {
      const given = { ...inputs, availability_zone: `${region}a` };
      expect(
        await account.example('efs-feature-demo/blueprint.yaml', given).actions(),
      ).toMatchObject({
        'aws_efs_file_system.file_system': 'create',
        'aws_efs_mount_target.mount_target': 'create',
      });
    });

    it.runIf(runsAllExamples)(
      'adopts each type that can be imported, and refers to it as external',
      async () => {
        const rules = [
          node(
            'hook',
            'autoscaling.LifecycleHook',
            '{ LifecycleHookName: hook, LifecycleTransition: "autoscaling:EC2_INSTANCE_LAUNCHING" }',
            'group',
          ),
          node(
            'grow',
            'autoscaling.Policy',
            '{ PolicyName: grow, PolicyType: SimpleScaling, AdjustmentType: ChangeInCapacity, ScalingAdjustment: 1 }',
            'group',
          ),
        ];
        const stack = templates(network, scaling, classic, application, files, events, ...rules);
        const reads = identified.map((name) => [name, [name, 'aws_resource_id']] as const);
        const outputs = outputOf({ ...Object.fromEntries(reads), arn: ['lb', 'aws_resource_arn'] });
        const maker = account.withNodes(stack + outputs);
        await maker.apply();
        const ids = JSON.parse(await maker.output('all')) as Record<string, string>;

        const names = [...stack.matchAll(/^ {2}(\w+):/gm)].map(([, name = '']) => name);
        const items = names.map((name) =>
          exported(`${name}_c1`, {
            aws_resource_id: ids[name],
            aws_resource_arn: name === 'lb' ? ids['arn'] : ids[name],
          }),
        );
        const heir = account.withNodes(stack, { 'export.json': reply(items) });
        await heir.run('adopt', 'export.json', '--skip', 'proxy');
        const kept = (await maker.addresses()).filter((it) => !it.endsWith('.proxy'));
        expect(await heir.addresses()).toEqual(kept);
        // The network's tags hold the maker's instance ids. The other updates are moto's doing.
        const changes = Object.entries(await heir.actions()).filter(
          ([it]) => !/^aws_(vpc|subnet)/.test(it),
        );
        expect(Object.fromEntries(changes)).toEqual({
          'aws_autoscaling_group.group': 'update',
          'aws_autoscaling_lifecycle_hook.hook': 'update',
          'aws_autoscaling_policy.grow': 'update',
          'aws_load_balancer_policy.proxy': 'create',
        });

        const externals = identified.map((name) => {
          const line = stack.split('\n').find((it) => it.startsWith(`  ${name}:`)) ?? '';
          const reference = `properties: { use_external_resource: true, resource_id: "${ids[name]}",`;
          return `${line.replace('properties: {', reference).replace(/Attributes: \[.*?\]/, '')}\n`;
        });
        const user = account.withNodes(templates(...externals) + outputs);
        await user.apply();
        expect(JSON.parse(await user.output('all'))).toEqual(ids);
      },
      300_000,
    );
  },
  { images: join(import.meta.dirname, 'images.json') },
);
