import type { Files } from '../../model/files.js';
import { inFolder } from '../imports/locations.js';
import type { Sections } from '../imports/sections.js';
import type { Imports } from '../imports/walk.js';
import type { Report } from '../report.js';
import { namespaceSeparator, type Fragment } from '../syntax/fragment.js';

/** The path of the script file that an implementation names, if there is such a file. */
export type FindScript = (implementation: Fragment) => string | undefined;

export function isInlineScript(text: string): boolean {
  return text.trim().includes('\n');
}

export function hasScheme(text: string): boolean {
  return /^[a-z][a-z\d+.-]*:/i.test(text);
}

/** Asks once about every file that an implementation might name, so that the rest need not wait. */
export async function findScripts(
  sections: Sections,
  imports: Imports,
  files: Files,
  report: Report,
): Promise<FindScript> {
  const candidates = new Map<string, Fragment>();
  for (const implementation of implementationsIn(sections)) {
    for (const path of placesOf(implementation, imports)) candidates.set(path, implementation);
  }
  const existing = new Set<string>();
  await Promise.all(
    [...candidates].map(async ([path, implementation]) => {
      try {
        if (await files.exists(path)) existing.add(path);
      } catch (thrown) {
        report.addThrown(thrown, implementation.locateValue);
      }
    }),
  );
  return (implementation) => placesOf(implementation, imports).find((path) => existing.has(path));
}

/** A path starts from the blueprint's folder, whichever file it is written in. */
function placesOf({ text, source }: Fragment, imports: Imports): string[] {
  if (!text || source.isBuiltIn || text.includes('\n') || hasScheme(text)) return [];
  const folder = source.scriptFolder ?? imports.mainFolder;
  const places = [inFolder(folder, text)];
  const split = text.lastIndexOf(namespaceSeparator);
  if (split > 0) {
    const namespace = [source.namespace ?? [], text.slice(0, split)]
      .flat()
      .join(namespaceSeparator);
    const path = text.slice(split + namespaceSeparator.length);
    places.push(inFolder(imports.blueprintFolders.get(namespace) ?? folder, path));
  }
  return places;
}

function* implementationsIn(sections: Sections): Generator<Fragment> {
  const written = (section: 'node_types' | 'relationships' | 'workflows'): Fragment[] =>
    [...sections.named(section).values()].filter(({ source }) => !source.isBuiltIn);
  for (const type of written('node_types')) yield* implementationsUnder(type.get('interfaces'));
  for (const type of written('relationships')) yield* implementationsOfRelationship(type);
  for (const [name, template] of sections.named('node_templates')) {
    yield* implementationsUnder(template.get('interfaces'));
    yield* sections.relationshipsOf(name, template).flatMap(implementationsOfRelationship);
  }
  yield* written('workflows').map(mappingOf);
}

export function mappingOf(workflow: Fragment): Fragment {
  return workflow.text === undefined ? workflow.get('mapping') : workflow;
}

function implementationsOfRelationship(relationship: Fragment): Fragment[] {
  return [
    ...implementationsUnder(relationship.get('source_interfaces')),
    ...implementationsUnder(relationship.get('target_interfaces')),
  ];
}

function implementationsUnder(interfaces: Fragment): Fragment[] {
  return interfaces
    .entries()
    .flatMap(([, operations]) => operations.entries())
    .map(([, found]) => (found.text === undefined ? found.get('implementation') : found));
}
