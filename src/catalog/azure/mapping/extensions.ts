import { Call, type Expression } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { generatedName } from './names.js';
import { regular } from './regular.js';

const resource = 'azurerm_virtual_machine_extension';

const jsonText = (value: Expression): Expression => new Call('python_json', [value]);

/** The command that a machine's `start` runs. The plugin runs it only on Windows, and only with files. */
export function addStartScript(node: CloudNode, machine: Expression, isWindows: boolean): void {
  for (const [index, inputs] of node.inputsOf('start').entries()) {
    const [command, files] = [inputs.take('command_to_execute'), inputs.take('file_uris')];
    const version = inputs.take('type_handler_version');
    if (!isWindows || command === null || files === null) continue;
    const part = index === 0 ? 'start' : `start${index}`;
    const script = {
      name: `${generatedName(node.instance, 50)}-${part}`,
      virtual_machine_id: machine,
      tags: node.properties.take('tags'),
      publisher: 'Microsoft.Compute',
      type: 'CustomScriptExtension',
      type_handler_version: version ?? '1.9',
      settings: jsonText({ fileUris: files, commandToExecute: command }),
    };
    node.resource(resource, script, {
      part,
      ignoreChanges: ['name'],
      importId: ({ property }) => property('resource_extension_id'),
    });
  }
}

export const extension = regular({
  resource,
  notes: 'Its settings are sent as written, where the plugin turns their keys to snake case.',
  request: 'resource_config',
  within: {
    parent: {
      relationship: 'vmx_contained_in_vm',
      property: 'virtual_machine_name',
      source: 'azurerm_virtual_machine',
    },
    by: 'virtual_machine_id',
    segment: 'extensions',
  },
  fields: {
    publisher: 'publisher',
    ext_type: 'type',
    typeHandlerVersion: 'type_handler_version',
    settings: { to: 'settings', convert: jsonText },
  },
  inputs: ({ properties }, inputs) => ({ ...inputs, tags: properties.take('tags') }),
});
