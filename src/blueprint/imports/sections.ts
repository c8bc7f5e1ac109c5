import { isMap, member } from '../../model/value.js';
import { checkForm, checkNames, reportUnknownKey } from '../syntax/form.js';
import { qualify, type Fragment } from '../syntax/fragment.js';
import { namedSections, otherSections, templateRelationships } from '../syntax/grammar.js';
import type { NamedSection, OtherSection } from '../syntax/grammar.js';
import { versionName, type Checking } from '../syntax/version.js';
import type { Document } from './walk.js';

const sectionNames = [...Object.keys(otherSections), ...Object.keys(namedSections)];
const oneFileOnly = new Set(['policies', 'deployment_settings']);
const firstWins = new Set(['labels', 'blueprint_labels', 'resource_tags']);
const oneFileBefore13 = new Set([
  ...firstWins,
  'inputs',
  'outputs',
  'capabilities',
  'node_templates',
]);

/** All of a blueprint's files as one, by Cloudify's rules for merging, with their form checked. */
export class Sections {
  readonly #checking: Checking;
  readonly #first = new Map<string, Fragment>();
  readonly #entries = new Map<string, Map<string, Fragment>>();
  readonly #joinedRelationships = new Map<string, Fragment[]>();

  constructor(documents: readonly Document[], checking: Checking) {
    this.#checking = checking;
    for (const [index, document] of documents.entries()) {
      for (const [key, section] of document.root.entries()) {
        const isRead = key === 'imports' || key === 'tosca_definitions_version';
        if (isRead || (key === 'dsl_definitions' && index > 0)) continue;
        this.#addSection(key, section, document);
      }
    }
    for (const [key, entries] of this.#entries) {
      const { each } = member(namedSections, key) ?? {};
      for (const entry of entries.values()) {
        if (each && !entry.source.isBuiltIn) checkForm(entry, each, checking);
      }
    }
    for (const list of [...this.#joinedRelationships.values()].flat()) {
      checkForm(list, templateRelationships, checking);
    }
  }

  /** A section's entries by their names, namespaces included. */
  named(section: NamedSection): ReadonlyMap<string, Fragment> {
    return this.#entries.get(section) ?? new Map();
  }

  other(section: OtherSection): Fragment | undefined {
    return this.#first.get(section);
  }

  /** A node's relationships, with those that other files add to it. */
  relationshipsOf(name: string, template: Fragment): Fragment[] {
    const lists = this.#joinedRelationships.get(name) ?? [template.get('relationships')];
    return lists.flatMap((list) => list.items());
  }

  #addSection(key: string, section: Fragment, document: Document): void {
    const checking = this.#checking;
    const [namedForm, otherForm] = [member(namedSections, key), member(otherSections, key)];
    if (!namedForm && !otherForm)
      return reportUnknownKey(document.root, key, sectionNames, checking);

    if (!this.#first.has(key)) {
      this.#first.set(key, section);
      if (otherForm) checkForm(section, otherForm, checking);
    } else if (oneFileOnly.has(key) || (checking.version < 3 && oneFileBefore13.has(key))) {
      const hint = oneFileOnly.has(key) ? undefined : `${versionName(3)} lets files share it.`;
      const message = `Only one of a blueprint's files may have "${key}".`;
      checking.report.error('unmergeable-section', message, section.locate, hint);
    }
    if (!namedForm) return;

    checkForm(section, { ...namedForm, each: undefined }, checking);
    checkNames(section, checking);
    const entries = this.#entries.get(key) ?? new Map<string, Fragment>();
    this.#entries.set(key, entries);
    for (const [written, entry] of section.entries()) {
      const name = qualify(written, entry.source);
      const earlier = entries.get(name);
      const overwrites = !earlier || document.isBase || name.startsWith('cloudify.');
      entries.set(name, overwrites ? entry : this.#settle(key, name, earlier, entry));
    }
  }

  /** What stands when two files declare one name. */
  #settle(key: string, name: string, earlier: Fragment, later: Fragment): Fragment {
    if (firstWins.has(key) || (earlier.source.isBuiltIn && later.source.isBuiltIn)) return earlier;
    if (key === 'workflows') return joinWorkflows(earlier, later);
    const joined = key === 'node_templates' ? this.#joinNodes(name, earlier, later) : undefined;
    if (joined) return joined;

    const [first, second] = later.source.isBuiltIn ? [later, earlier] : [earlier, later];
    const other = first.locate();
    const hint = other && `The other comes from ${other.file}, line ${other.line}.`;
    const message = `"${name}" is declared under ${key} in two files.`;
    this.#checking.report.error('import-conflict', message, second.locate, hint);
    return earlier;
  }

  /** A template that holds nothing but relationships adds them to the full one of its name. */
  #joinNodes(name: string, earlier: Fragment, later: Fragment): Fragment | undefined {
    const isAddition = (template: Fragment): boolean => template.keys().join() === 'relationships';
    const lists = this.#joinedRelationships.get(name);
    const own = earlier.get('relationships');
    const isCompleted = isAddition(earlier) && later.get('type').isSet;
    if (!isCompleted && !(isAddition(later) && (lists || own.value !== undefined)))
      return undefined;
    this.#joinedRelationships.set(name, [...(lists ?? [own]), later.get('relationships')]);
    return isCompleted ? later : earlier;
  }
}

/** The later declaration fills in the fields that the earlier one lacks. */
function joinWorkflows(earlier: Fragment, later: Fragment): Fragment {
  if (!isMap(earlier.value)) return earlier;
  const fields = isMap(later.value) ? later.value : { mapping: later.value ?? null };
  return (earlier.get('mapping').isSet ? earlier : later).withValue({
    ...fields,
    ...earlier.value,
  });
}
