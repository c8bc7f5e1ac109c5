import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { zipOf } from '../support/zip.js';
import { describeOnAws, type Account } from './account.js';

const trust = JSON.stringify({
  Version: '2012-10-17',
  Statement: [
    { Effect: 'Allow', Principal: { Service: 'lambda.amazonaws.com' }, Action: 'sts:AssumeRole' },
  ],
});

async function list<T>(account: Account, call: string, key: string): Promise<T[]> {
  const [service = '', operation = ''] = call.split(' ');
  return (await account.call<Record<string, T[]>>(service, operation))[key] ?? [];
}

const code = (text: string): Buffer => zipOf([{ name: 'main.py', content: text }]);

describeOnAws("AWS's application services", (account) => {
  it("give a stack's outputs by position and by key, and update it in place", async () => {
    const ours = account.withNodes(`
node_templates:
  stack:
    type: cloudify.nodes.aws.CloudFormation.Stack
    properties:
      resource_id: chosen
      resource_config:
        kwargs:
          StackName: loses
          Parameters: [{ ParameterKey: Colour, ParameterValue: red }]
          TemplateBody:
            Parameters: { Colour: { Type: String } }
            Resources: { Topic: { Type: 'AWS::SNS::Topic', Properties: { TopicName: inner } } }
            Outputs: { Shade: { Value: { Ref: Colour } }, Arn: { Value: { Ref: Topic } } }
outputs:
  second: { value: { get_attribute: [stack, Outputs, 1, OutputValue] } }
  arn: { value: { get_attribute: [stack, outputs_items, Arn] } }`);
    await ours.apply();
    expect(await list(account, 'cloudformation describe_stacks', 'Stacks')).toMatchObject([
      { StackName: 'chosen', Parameters: [{ ParameterValue: 'red' }] },
    ]);
    expect(await ours.output('second')).toContain('red');
    expect(await ours.output('arn')).toContain(':inner');
    ours.edit('blueprint.yaml', 'Value: red', 'Value: blue');
    expect(await ours.actions()).toEqual({ 'aws_cloudformation_stack.stack': 'update' });
  });

  it("upload a function's code from the blueprint, and again when it changes", async () => {
    const request = { RoleName: 'runner', AssumeRolePolicyDocument: trust };
    await account.call('iam', 'create_role', request);
    const ours = account.withNodes(`
node_templates:
  code:
    type: cloudify.nodes.aws.lambda.Function
    properties:
      resource_config:
        FunctionName: hello
        Runtime: python3.12
        Handler: main.handle
        Code: { ZipFile: main.zip }
        kwargs: { Role: 'arn:aws:iam::123456789012:role/runner', Environment: { Variables: { A: b } } }
  permission:
    type: cloudify.nodes.aws.lambda.Permission
    properties:
      resource_config: { StatementId: gate, Action: 'lambda:InvokeFunction', Principal: sns.amazonaws.com }
    relationships: [{ type: cloudify.relationships.aws.lambda.permission.connected_to, target: code }]
# more`);
    expect((await ours.run('plan')).stderr).toContain('The file main.zip does not exist.');
    writeFileSync(ours.path('main.zip'), code('one'));
    await ours.apply();
    const name = { FunctionName: 'hello' };
    expect(await account.call('lambda', 'get_function_configuration', name)).toMatchObject({
      CodeSize: code('one').length,
      Environment: { Variables: { A: 'b' } },
    });
    expect(await account.call('lambda', 'get_policy', name)).toMatchObject({
      Policy: expect.stringContaining('"gate"'),
    });
    expect(await ours.actions()).toEqual({});

    writeFileSync(ours.path('main.zip'), code('two'));
    ours.edit(
      'blueprint.yaml',
      '# more',
      `  call:
    type: cloudify.nodes.aws.lambda.Invoke
    properties: { resource_config: { kwargs: { Payload: { a: 1 } } } }
    relationships: [{ type: cloudify.relationships.aws.lambda.invoke.connected_to, target: code }]`,
    );
    const actions = await ours.actions();
    expect(actions['aws_lambda_function.code']).toBe('update');
    expect(Object.keys(actions)).toContainEqual(
      expect.stringContaining('aws_lambda_invocation.call'),
    );
  });

  it('register a task, and plan a service, a pipeline and the roles of an identity pool', async () => {
    const role = (name: string): string => `
  ${name}:
    type: cloudify.nodes.aws.iam.Role
    properties: { resource_config: { RoleName: ${name}, AssumeRolePolicyDocument: ${trust} } }
    relationships: [{ type: cloudify.relationships.aws.cognito.set_identity_pool_roles, target: identities }]`;
    const stage = (name: string, category: string): string =>
      `{ name: ${name}, actions: [{ name: a, actionTypeId: { category: ${category}, owner: AWS, provider: S3, version: '1' }, outputArtifacts: [{ name: ${name} }] }] }`;
    const ours = account.withNodes(`
node_templates:
  cluster: { type: cloudify.nodes.aws.ecs.Cluster, properties: { resource_config: { kwargs: { clusterName: web } } } }
  task:
    type: cloudify.nodes.aws.ecs.TaskDefinition
    properties:
      resource_config: { kwargs: { family: site, containerDefinitions: [{ name: a, image: nginx, memory: 64 }] } }
  users: { type: cloudify.nodes.aws.cognitoidp.UserPool, properties: { resource_config: { PoolName: people, MfaConfiguration: 'OFF' } } }
  app:
    type: cloudify.nodes.aws.cognitoidp.UserPoolClient
    properties:
      resource_config: { ClientName: app, GenerateSecret: true, UserPoolId: { get_attribute: [users, create_response, UserPool, Id] } }
  login:
    type: cloudify.nodes.aws.cognitoidp.IdentityProvider
    properties:
      resource_config:
        UserPoolId: { get_attribute: [users, aws_resource_id] }
        ProviderName: LoginWithAmazon
        ProviderType: LoginWithAmazon
        ProviderDetails: { client_secret: { get_attribute: [app, create_response, UserPoolClient, ClientSecret] } }
# more`);
    await ours.apply();
    expect(await list(account, 'ecs list_task_definitions', 'taskDefinitionArns')).toEqual([
      expect.stringContaining('/site:1'),
    ]);
    const pools = await account.call<{ UserPools: { Id: string }[] }>(
      'cognito-idp',
      'list_user_pools',
      { MaxResults: 9 },
    );
    expect(
      await account.call('cognito-idp', 'list_identity_providers', {
        UserPoolId: pools.UserPools[0]?.Id,
      }),
    ).toMatchObject({ Providers: [{ ProviderName: 'LoginWithAmazon' }] });
    ours.edit(
      'blueprint.yaml',
      '# more',
      `  service:
    type: cloudify.nodes.aws.ecs.Service
    properties:
      resource_config:
        kwargs:
          serviceName: site
          taskDefinition: { get_attribute: [task, aws_resource_id] }
          networkConfiguration: { awsvpcConfiguration: { subnets: [subnet-1], assignPublicIp: ENABLED } }
    relationships: [{ type: cloudify.relationships.depends_on, target: cluster }]
  pipeline:
    type: cloudify.nodes.aws.codepipeline.Pipeline
    properties:
      resource_config:
        kwargs:
          pipeline:
            name: ship
            roleArn: 'arn:aws:iam::123456789012:role/ship'
            artifactStore: { type: S3, location: store }
            stages: [${stage('in', 'Source')}, ${stage('out', 'Deploy')}]
  identities:
    type: cloudify.nodes.aws.cognito.IdentityPool
    properties: { resource_config: { IdentityPoolName: all, AllowUnauthenticatedIdentities: true } }
${role('authenticated')}${role('unauthenticated')}`,
    );
    const plan = await ours.must('plan');
    expect(plan).toMatch(/task_definition\W+site:1/);
    expect(plan).toMatch(/assign_public_ip\W+true/);
    expect(plan).toContain('aws_codepipeline.pipeline');
    expect(plan.match(/aws_cognito_identity_pool_roles_attachment\.\w+/g)).toEqual([
      'aws_cognito_identity_pool_roles_attachment.unauthenticated',
    ]);
  });

  it("make a repository only in the caller's registry, and keep its token secret", async () => {
    const ours = account.withNodes(`
node_templates:
  repo:
    type: cloudify.nodes.aws.ecr.Repository
    properties: { resource_config: { repositoryName: images, registryId: '999999999999' } }
  token:
    type: cloudify.nodes.aws.ecr.AuthenticationToken
    properties: { resource_config: { registryIds: [123456789012] } }
outputs:
  token: { value: { get_attribute: [token, create_response, authorizationData, 0, authorizationToken] } }`);
    expect((await ours.run('plan')).stderr).toContain('registryId is not the account');
    ours.edit('blueprint.yaml', '999999999999', '123456789012');
    await ours.apply();
    expect(await list(account, 'ecr describe_repositories', 'repositories')).toMatchObject([
      { repositoryName: 'images', imageScanningConfiguration: { scanOnPush: true } },
    ]);
    const [data] = await list<{ authorizationToken: string }>(
      account,
      'ecr get_authorization_token',
      'authorizationData',
    );
    expect(ours.storedText()).not.toContain(data?.authorizationToken);
  });
});
