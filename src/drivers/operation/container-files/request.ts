import { posix } from 'node:path';
import { error, type Diagnostic } from '../../../model/diagnostic.js';
import { isUrl } from '../../../model/files.js';
import { isList, isMap, Unknown, type ValueMap } from '../../../model/value.js';
import { isBlank, membersAt, plainAt, textAt } from '../fields.js';
import { writesKey } from './inventory.js';

/** What is wrong with the inputs of a preparation, as far as they are known. */
export function checkRequest(operation: string, inputs: ValueMap): Diagnostic[] {
  const [source, destination] = [textAt(inputs, 'source'), textAt(inputs, 'destination')];
  const [extras, ansible] = [plainAt(inputs, 'extra_files'), plainAt(inputs, 'ansible_sources')];
  const variables = membersAt(inputs, 'ansible_sources');
  const lacks = (name: string): boolean => isBlank(plainAt(variables, name));
  const path = URL.canParse(source) ? new URL(source).pathname : source;
  const rules: [input: string, isBroken: boolean, rule: string][] = [
    [
      'destination',
      destination !== '' && !posix.isAbsolute(destination),
      'be an absolute path, or empty for a temporary folder',
    ],
    [
      'source',
      isUrl(source) &&
        (!/^https?:/i.test(source) || !URL.canParse(source) || path.endsWith('.git')),
      'be a path, or the http or https URL of a file. For a Git repository, name its archive',
    ],
    ['source', /\.(bz2|tbz)$/.test(path), 'not be packed with bzip2. Use zip, tar or tar.gz'],
    [
      'extra_files',
      !isBlank(extras) && !isList(extras) && !(extras instanceof Unknown),
      'be a list of paths',
    ],
    [
      'ansible_sources',
      !isBlank(ansible) && !(ansible instanceof Unknown) && lacks('playbook_path'),
      'be a map with a playbook_path',
    ],
    [
      'ansible_sources',
      isMap(ansible) && writesKey(variables) && lacks('container_volume'),
      'have a container_volume, under which the container finds the key',
    ],
  ];
  return rules
    .filter(([, isBroken]) => isBroken)
    .map(([input, , rule]) =>
      error('invalid-operation-input', `In ${operation}, ${input} must ${rule}.`, {
        path: [input],
      }),
    );
}
