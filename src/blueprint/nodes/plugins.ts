import type { Sections } from '../imports/sections.js';
import type { DataTypes } from '../types/data-types.js';
import { readExecutor } from '../types/operations.js';
import type { Plugin } from './implementations.js';

export function readPlugins(sections: Sections, data: DataTypes): Map<string, Plugin> {
  const { report } = data.checking;
  const plugins = new Map<string, Plugin>();
  for (const [name, declaration] of sections.named('plugins')) {
    const isInstalled = declaration.get('install').boolean ?? true;
    if (isInstalled && !declaration.get('source').text && !declaration.get('package_name').text) {
      const message = `The plugin "${name}" has neither a source nor a package_name to install.`;
      report.error(
        'plugin-without-source',
        message,
        declaration.locate,
        'Or set "install: false".',
      );
    }
    for (const [, property] of declaration.get('properties').entries()) {
      data.typeOf(property.get('type'));
    }
    plugins.set(name, {
      name: String(declaration.path.at(-1)),
      executor: readExecutor(declaration.get('executor'), report) ?? 'central_deployment_agent',
    });
  }
  return plugins;
}
