import { expect, it } from 'vitest';
import { motoImage } from '../support/moto.mjs';
import { describeOnAws, roundTrip, runsAllExamples } from './account.js';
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

type Reply = Record<string, Record<string, unknown>[]>;

describeOnAws('balancing and scaling', (account) => {
  const list = async (service: string, operation: string, key: string, request = {}) =>
    (await account.call<Reply>(service, operation, request))[key] ?? [];

  it('leaves the size of a group to its policies until it is edited', async () => {
    const groups = () => list('autoscaling', 'describe_auto_scaling_groups', 'AutoScalingGroups');
    const ours = account.withNodes(templates(scaling));
    await ours.apply();
    expect(await groups()).toMatchObject([
      {
        LaunchConfigurationName: 'launch',
        DesiredCapacity: 1,
        Tags: [{ Key: 'Stage', Value: 'one', PropagateAtLaunch: true }],
      },
    ]);
    const scaled = { AutoScalingGroupName: 'web', DesiredCapacity: 3 };
    await account.call('autoscaling', 'set_desired_capacity', scaled);
    ours.edit('blueprint.yaml', 'MaxSize: 4', 'MaxSize: 5');
    await ours.apply();
    expect(await ours.actions()).toEqual({});
    expect(await groups()).toMatchObject([{ DesiredCapacity: 3, MaxSize: 5 }]);
    ours.edit('blueprint.yaml', 'DesiredCapacity: 1', 'DesiredCapacity: 2');
    await ours.apply();
    expect(await groups()).toMatchObject([{ DesiredCapacity: 2 }]);
    await ours.must('destroy', '--yes');
    expect(await groups()).toEqual([]);
  });

  it('folds listeners and a health check into a classic balancer', async () => {
    const balancers = () => list('elb', 'describe_load_balancers', 'LoadBalancerDescriptions');
    const ours = account.withNodes(templates(classic));
    await ours.apply();
    const [found] = await balancers();
    expect(found).toMatchObject({
      HealthCheck: { Target: 'HTTP:8080/', Interval: 15 },
      Policies: { OtherPolicies: ['proxy'] },
    });
    const listeners = found?.['ListenerDescriptions'] as { Listener: object }[];
    expect(listeners.map((it) => Object.values(it.Listener).slice(0, 4).join()).toSorted()).toEqual(
      ['HTTP,80,HTTP,8080', 'TCP,22,TCP,2222'],
    );
    expect(
      await account.call('elb', 'describe_load_balancer_attributes', { LoadBalancerName: 'front' }),
    ).toMatchObject({
      LoadBalancerAttributes: { CrossZoneLoadBalancing: { Enabled: false } },
    });
    expect(await ours.actions()).toEqual({});
    ours.edit('blueprint.yaml', 'Interval: 15', 'Interval: 20');
    expect(await ours.actions()).toEqual({ 'aws_elb.front': 'update' });
    await ours.must('destroy', '--yes');
    expect(await balancers()).toEqual([]);
  });

  // The provider waits a minute for a balancer of this kind.
  it.runIf(runsAllExamples)(
    'makes an application balancer, with the defaults that AWS has',
    async () => {
      const found = await roundTrip(
        account.withNodes(templates(network, application)),
        async () => {
          const [balancer] = await list('elbv2', 'describe_load_balancers', 'LoadBalancers');
          const pools = await list('elbv2', 'describe_target_groups', 'TargetGroups');
          if (!balancer) return { pools };
          const ofIt = { LoadBalancerArn: balancer['LoadBalancerArn'] };
          const [listener] = await list('elbv2', 'describe_listeners', 'Listeners', ofIt);
          const [rule] = await list('elbv2', 'describe_rules', 'Rules', {
            ListenerArn: listener?.['ListenerArn'],
          });
          const settings = await list(
            'elbv2',
            'describe_load_balancer_attributes',
            'Attributes',
            ofIt,
          );
          return { balancer, pools, rule, settings };
        },
      );
      expect(found).toMatchObject({
        balancer: { Scheme: 'internal', AvailabilityZones: [{}, {}] },
        pools: [{ HealthCheckPort: '81', HealthyThresholdCount: 5, UnhealthyThresholdCount: 2 }],
        rule: {
          Actions: [{ TargetGroupArn: found.pools[0]?.['TargetGroupArn'] }],
          Conditions: [{}, {}],
        },
      });
      expect(found.settings).toContainEqual({ Key: 'idle_timeout.timeout_seconds', Value: '120' });
    },
  );

  it('makes a tagged file system, and a rule with a target', async () => {
    const found = await roundTrip(
      account.withNodes(templates(network, files, events)),
      async () => {
        const disks = await list('efs', 'describe_file_systems', 'FileSystems');
        const rules = await list('events', 'list_rules', 'Rules');
        if (rules.length === 0) return { disks };
        return {
          disks,
          targets: await list('events', 'list_targets_by_rule', 'Targets', { Rule: 'tick' }),
        };
      },
    );
    expect(found).toMatchObject({
      disks: [{ Name: 'x', NumberOfMountTargets: 1, Tags: [{}, {}] }],
      targets: [{ Id: 'one', Arn: expect.stringMatching(/:news$/) }],
    });
  });

  it('plans what is slow to apply, or what moto lacks', async () => {
    const ours = account.withNodes(
      templates(
        network,
        application,
        classic,
        scaling,
        events,
        node(
          'raw',
          'elb.TargetGroup',
          '{ Name: raw, Protocol: TCP, Port: 22, HealthCheckPort: "23" }',
          'vpc',
        ),
        node('kept', 'efs.FileSystem', '{ kwargs: { Backup: true } }'),
        node(
          'idle',
          'cloudwatch.Alarm',
          `{ kwargs: { AlarmName: idle, ComparisonOperator: LessThanThreshold, EvaluationPeriods: 5, Threshold: 6,
          Namespace: AWS/EC2, MetricName: CPUUtilization, Statistic: Minimum, Period: 60 } }, resource_id: wins`,
        ),
        node(
          'sticky',
          'elb.Classic.Policy.Stickiness',
          '{ PolicyName: sticky, CookieExpirationPeriod: 60 }',
          'front',
          'ports',
        ),
        node(
          'tell',
          'autoscaling.NotificationConfiguration',
          '{ kwargs: { NotificationTypes: ["autoscaling:TEST_NOTIFICATION"] } }',
          'group',
          'topic',
        ),
        node(
          'hot',
          'cloudwatch.Alarm',
          `{ kwargs: { AlarmName: hot, ComparisonOperator: GreaterThanThreshold, EvaluationPeriods: 2, Threshold: 80,
          Metrics: [{ Id: cpu, MetricStat: { Period: 60, Stat: Average, Metric: { MetricName: CPUUtilization, Dimensions: [{ Name: InstanceId, Value: i-1 }] } } }] } }`,
        ),
        node(
          'disks',
          'autoscaling.LaunchConfiguration',
          `{ LaunchConfigurationName: disks, ImageId: ${motoImage}, InstanceType: t2.micro, kwargs: { BlockDeviceMappings: [
          { DeviceName: /dev/sda1, Ebs: { VolumeSize: 30 } }, { DeviceName: /dev/sdh, Ebs: { VolumeSize: 22 } }, { DeviceName: /dev/sdb, VirtualName: ephemeral0 }] } }`,
        ),
      ),
    );
    const { resource_changes: changes } = await ours.plan();
    expect(Object.fromEntries(changes.map((it) => [it.address, it.change.after]))).toMatchObject({
      'aws_lb_cookie_stickiness_policy.sticky': { lb_port: 80, cookie_expiration_period: 60 },
      'aws_lb_target_group.raw': { health_check: [{ protocol: 'TCP', unhealthy_threshold: 2 }] },
      'aws_efs_backup_policy.kept': { backup_policy: [{ status: 'ENABLED' }] },
      'aws_cloudwatch_metric_alarm.idle': { alarm_name: 'wins' },
      'aws_lb.lb': { internal: true, idle_timeout: 120 },
      'aws_lb_target_group.pool': { stickiness: [{ enabled: true, type: 'lb_cookie' }] },
      'aws_autoscaling_notification.tell': { notifications: ['autoscaling:TEST_NOTIFICATION'] },
      'aws_cloudwatch_metric_alarm.hot': {
        metric_query: [{ return_data: true, metric: [{ dimensions: { InstanceId: 'i-1' } }] }],
      },
      'aws_launch_configuration.disks': {
        root_block_device: [{ volume_size: 30 }],
        ebs_block_device: [{ device_name: '/dev/sdh' }],
        ephemeral_block_device: [{ virtual_name: 'ephemeral0' }],
      },
    });
  });

  it.each([
    [
      classic.replace('InstancePort: 2222', 'InstancePort: 2222, Colour: red'),
      'resource_config.Listeners.Colour has no mapping.',
    ],
    [
      classic.replace(
        'LoadBalancerName: front, HealthCheck',
        'LoadBalancerName: back, HealthCheck',
      ),
      'resource_config.LoadBalancerName is not supported.',
    ],
    [
      classic.replace('[us-east-1a] } }', '[us-east-1a] } }, use_external_resource: true'),
      'This node needs a relationship to a cloudify.nodes.aws.elb.Classic.LoadBalancer that is not external.',
    ],
    [
      network + application.replace('stickiness.enabled', 'colour'),
      'resource_config.kwargs.Attributes.colour has no mapping.',
    ],
    [
      node('once', 'cloudwatch.Event', '{}'),
      'Node type cloudify.nodes.aws.cloudwatch.Event is not supported.',
    ],
  ])('refuses what would be dropped: %#', async (nodes, reason) => {
    const { blueprints } = await account
      .withNodes(templates(nodes))
      .json<{ blueprints: object[] }>('audit', '.');
    expect(blueprints).toMatchObject([{ status: 'unsupported', reasons: [reason] }]);
  });
});
