import type { Library, LibraryEntry } from '../model/library.js';
import { builtInPlugins } from './plugins.js';

const managerFiles = 'file:/+opt/manager/resources';
const cloudifyHost = String.raw`(?:www\.)?(?:getcloudify\.org(?:\.s3\.amazonaws\.com)?|cloudify\.co)`;
// A manager with no network keeps a copy of the site.
const cloudifySite = `(?:https?://${cloudifyHost}|${managerFiles})/spec`;
const cloudifyOwner = String.raw`cloudify-(?:cosmo|incubator|community|examples)`;
const cloudifyRepositories = String.raw`https?://(?:raw\.githubusercontent|(?:raw\.|www\.)?github)\.com/${cloudifyOwner}`;
const revision = '(?:raw/|releases/download/)?(?:refs/(?:tags|heads)/)?(.+)';
const typesFile = String.raw`types(?:_1_\d)?\.yaml`;
const pluginFile = String.raw`(?:v2_)?plugin(?:_1_\d)?\.yaml`;

const baseTypes = [
  new RegExp(`^(?:${managerFiles}/)?cloudify/types/${typesFile}$`),
  new RegExp(`^${cloudifySite}/cloudify/[^/]+/${typesFile}$`),
  new RegExp(`^${cloudifyRepositories}/cloudify-manager/.+/cloudify/types/${typesFile}$`),
];

/** Each captures the plugin's name and its release. */
const pluginUrls = [
  // It serves the types of release 2 from release 3, and the built-in plugin has both.
  new RegExp(`^${cloudifyRepositories}/(cloudify-openstack-plugin)/${revision}/compat\\.yaml$`),
  new RegExp(`^${cloudifySite}/([^/]+)/([^/]+)/${pluginFile}$`),
  new RegExp(`^${cloudifyRepositories}/([^/]+)/${revision}/${pluginFile}$`),
  new RegExp(`^https?://repository\\.cloudifysource\\.org/.+/([^/]+)/([^/]+)/${pluginFile}$`),
];

export const builtInLibrary: Library = { find };

function find(reference: string): LibraryEntry | undefined {
  if (baseTypes.some((pattern) => pattern.test(reference))) {
    return { kind: 'base', load: async () => (await import('./base/types.js')).baseTypes };
  }
  const request = pluginRequestOf(reference);
  if (!request) return undefined;
  const plugin = builtInPlugins.find(({ name, aliases = [] }) =>
    [name, ...aliases].includes(request.name),
  );
  if (!plugin) return { kind: 'unsupported', name: request.name };
  return { kind: 'plugin', name: plugin.name, load: () => plugin.load(request.version) };
}

function pluginRequestOf(reference: string): { name: string; version?: string } | undefined {
  const [, name, query = ''] = /^plugin:([^?]*)(?:\?(.*))?$/s.exec(reference) ?? [];
  if (name !== undefined) {
    return { name: name.trim(), version: /(?:^|&)version=([^&]*)/.exec(query)?.[1]?.trim() };
  }
  for (const pattern of pluginUrls) {
    const [, folder, version] = pattern.exec(reference) ?? [];
    if (folder === undefined) continue;
    return { name: folder.startsWith('cloudify-') ? folder : `cloudify-${folder}`, version };
  }
  return undefined;
}
