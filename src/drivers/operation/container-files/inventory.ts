import { posix } from 'node:path';
import { isCredentialName, isKeyText } from '../../../model/credentials.js';
import { pythonYaml } from '../../../model/python-yaml.js';
import { reveal } from '../../../model/secret.js';
import type { ValueMap } from '../../../model/value.js';
import { textAt } from '../fields.js';

export interface MadeFile {
  readonly name: string;
  readonly text: string;
  readonly mode: number;
}

const keyVariable = 'ansible_ssh_private_key_file';
const keyName = 'ansible_ssh_private_key';

/** Whether the variables have a key itself in the place of its path. */
export function writesKey(sources: ValueMap): boolean {
  return isKeyText(textAt(sources, keyVariable));
}

/** The inventory of one host that `ansible_sources` describes, and its key. Paths are the container's. */
export function inventoryFiles(sources: ValueMap, destination: string): MadeFile[] {
  const { container_volume: _, playbook_path: __, ...variables } = reveal(sources).value;
  const [key, volume] = [textAt(sources, keyVariable), textAt(sources, 'container_volume')];
  const isInside = destination !== '' && key.startsWith(`${destination}/`);
  const inside = writesKey(sources) ? keyName : isInside && key.slice(destination.length);
  const instance = { ...variables, ...(inside && { [keyVariable]: posix.join(volume, inside) }) };
  const hosts = {
    name: 'hosts',
    text: pythonYaml({ all: { hosts: { instance } } }),
    mode: Object.keys(variables).some(isCredentialName) ? 0o600 : 0o644,
  };
  // OpenSSH takes no key that lacks its last line break.
  const own = { name: keyName, text: `${key.trimEnd()}\n`, mode: 0o600 };
  return writesKey(sources) ? [hosts, own] : [hosts];
}
