import { formatInstance } from '../../model/address.js';
import { failure } from '../../model/diagnostic.js';
import { Call, type Expression, type ExpressionMap } from '../../model/expression.js';
import type { Instance } from '../../model/topology.js';
import { member } from '../../model/value.js';
import type { Site } from '../binder.js';
import { filledMembers, isEmpty, partAt, peek } from '../written/preview.js';
import type { MappingContext } from '../mapping.js';
import { mayHaveJumpHost } from '../ssh/agent.js';
import { argumentOf, taskOf } from './arguments.js';

/** One host of an inventory, which a node stands for. */
export interface Host {
  readonly node: string;
  /** A task's `host` input. */
  readonly entry: ExpressionMap;
  /** Whether its node may name a jump host, of which `entry` says nothing. */
  readonly needsProxy: boolean;
}

/** A relationship's target, or else the Compute node that the instance is or lies in. */
export function hostOf(site: Site, context: MappingContext): Host | undefined {
  const { instance, relationship } = site;
  const subject = relationship ? context.instanceAt(relationship.target) : instance;
  const compute = subject.host === undefined ? undefined : context.instanceAt(subject.host);
  const given = (name: string, otherwise: () => Expression): Expression => {
    const { value } = argumentOf(site, name);
    return isEmpty(value) ? otherwise() : value;
  };
  const isNamed = ['group_name', 'hostname'].some((name) => !isEmpty(argumentOf(site, name).value));
  if (!compute && !isNamed) return undefined;

  const machine = compute ?? subject;
  const named = isNamed ? subject : machine;
  const entry = {
    groups: [given('group_name', () => named.type), ...(named.groups ?? [])],
    hostname: given('hostname', () => named.id),
    config: given('host_config', () => configOf(machine, site)),
  };
  const needsProxy = isEmpty(argumentOf(site, 'host_config').value) && mayHaveJumpHost(machine);
  return { node: named.address.node, entry, needsProxy };
}

export function requireHost(site: Site, context: MappingContext): Host {
  const host = hostOf(site, context);
  if (host) return host;
  throw failure('missing-inventory', 'Ansible is given a host that is no Compute node.', {
    hint: 'Give the operation a group_name, a hostname and a host_config.',
  });
}

/** The hosts that an instance's relationships add to its `sources`. */
export function linkedHosts(instance: Instance, context: MappingContext): Host[] {
  return instance.relationships.flatMap((relationship) =>
    [...relationship.sourceOperations, ...relationship.targetOperations].flatMap(
      ([name, operation]) => {
        const adds =
          taskOf(operation) === 'ansible_requires_host' ||
          (taskOf(operation) === 'run' && isEmpty(member(operation.inputs, 'sources') ?? null));
        const site = { instance, owner: instance, name, operation, relationship };
        return (adds && hostOf(site, context)) || [];
      },
    ),
  );
}

function configOf(machine: Instance, site: Site): ExpressionMap {
  const agent = (name: string): Expression => partAt(machine.properties, 'agent_config', name);
  const becomes = argumentOf(site, 'ansible_become').value;
  return filledMembers({
    ansible_host: new Call('attribute', [formatInstance(machine.address), 'ip']),
    ansible_port: peek(agent('port')) === 22 ? null : agent('port'),
    ansible_user: agent('user'),
    ansible_ssh_pass: agent('password'),
    ansible_ssh_private_key_file: agent('key'),
    ansible_become: becomes ?? member(machine.properties, 'ansible_become') ?? true,
  });
}
