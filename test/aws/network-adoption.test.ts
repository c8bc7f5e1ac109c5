import { expect, it } from 'vitest';
import { exported, reply } from '../support/cloudify-export.js';
import { describeOnAws, runsAllExamples } from './account.js';
import { counted, listed, recordsIn } from './network-census.js';
import { from, group, id, inside, port, rules, slow, vpc, wired } from './network-nodes.js';

interface Acl {
  Associations: { SubnetId: string; NetworkAclAssociationId: string }[];
}

const withoutId = ['in', 'out', 'route', 'entry', 'tags'];

describeOnAws('network types', (account) => {
  it.runIf(runsAllExamples)("are adopted by the plugin's runtime properties", async () => {
    const nodes = [
      vpc,
      group('web'),
      group('db'),
      rules(
        'in',
        'Ingress',
        port(22, inside),
        `{ IpProtocol: icmp, FromPort: -1, ToPort: -1, ${inside} }`,
        `{ IpProtocol: '-1', ${inside} }`,
        port(53, inside),
        port(80, from('db')),
      ),
      rules('out', 'Egress', port(53, inside)),
      ...wired,
      ...slow('StaticRoutesOnly: false'),
    ].map((text) =>
      // The automatic tags have the instance's id in them, which differs between the two projects.
      /ec2\.(Vpc|Subnet|SecurityGroup|\w+Gateway|RouteTable|NetworkACL|VpcPeering)\n/.test(text)
        ? text.replace('properties: {', 'properties: { cloudify_tagging: false,')
        : text,
    );
    const names = nodes.map((text) => text.slice(0, text.indexOf(':')).trim());
    const ids = names
      .filter((name) => !withoutId.includes(name))
      .map((name) => `${name}: ${id(name)}`);
    const body = `node_templates:${nodes.join('')}\noutputs: { ids: { value: { ${ids.join(', ')} } } }`;
    const maker = account.withNodes(body);
    await maker.apply();
    expect(await maker.actions()).toEqual({});
    expect(await recordsIn(account)).toEqual(['a.example.com. TXT "x"']);

    const made = JSON.parse(await maker.output('ids')) as Record<string, string>;
    const associations = (await listed<Acl>(account, 'network_acls'))
      .flatMap((acl): Acl['Associations'] => acl.Associations)
      .map((it) => [it.SubnetId, { new_assoc_id: it.NetworkAclAssociationId }] as const);
    const instances = names.map((name) =>
      exported(`${name}_abc123`, {
        aws_resource_id: made[name],
        ...(name === 'acl' && { network_acl_associations: Object.fromEntries(associations) }),
      }),
    );
    const ours = account.withNodes(body, { 'export.json': reply(instances) });
    await ours.must('adopt', 'export.json');
    expect(await ours.actions()).toEqual({});
    await ours.must('destroy', '--yes');
    const kinds = ['vpcs', 'vpn_connections', 'vpn_gateways', 'customer_gateways'];
    expect(await counted(account, ...kinds)).toEqual([0, 0, 0, 0]);
    expect(await recordsIn(account)).toEqual([]);
  });
});
