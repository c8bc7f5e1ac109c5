import type { OperationDeclaration, PropertyDeclarations } from '../../model/library.js';

/** An operation that runs one of the file system scripts that ship with Cloudify's manager. */
export function managerScript(name: string, inputs?: PropertyDeclarations): OperationDeclaration {
  const path = `file:///opt/manager/resources/cloudify/fs/${name}.sh`;
  return {
    implementation: 'script.script_runner.tasks.run',
    inputs: { script_path: ['any', path], ...inputs },
  };
}
