import { formatInstance } from '../../model/address.js';
import type { Naming } from '../../model/credentials.js';
import type { Instance } from '../../model/topology.js';
import { words } from '../declare/properties.js';

const secretNames = words('pkey password passphrase sudo_password');
const groupNames = words('agent_config cloudify_agent extra fabric_env connect_kwargs sudo');

/** For a host's properties, and for Fabric's or an agent's options. */
export const hostNaming: Naming = (name, parent) => {
  if (secretNames.includes(name)) return 'secret';
  if (groupNames.includes(name)) return 'group';
  if (parent === '') return 'foreign';
  if (name === 'key' || name === 'key_filename') return 'key';
  // A jump host may be given by its address.
  return name === 'gateway' ? 'plain' : 'foreign';
};

export function isHost({ address, host }: Instance): boolean {
  return host !== undefined && host === formatInstance(address);
}
