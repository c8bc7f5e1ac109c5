import { isMap } from '../model/value.js';
import type { Field } from './field.js';

/** One cluster by its name, or those with a label, within a provider. */
export interface Term {
  readonly provider: string;
  readonly kind: 'name' | 'label';
  readonly text: string;
  readonly field: Field;
}

/** An `anyOf`: one cluster out of all that its terms match. */
export interface Group {
  readonly terms: readonly Term[];
  readonly field: Field;
}

export interface Intent {
  readonly app: string;
  /** Where the app is named. */
  readonly field: Field;
  readonly required: readonly Term[];
  readonly groups: readonly Group[];
}

/** ONAP's and OpenNESS's spelling, and then emco-base's. */
const spellings = {
  app: ['app-name', 'app'],
  provider: ['provider-name', 'clusterProvider'],
  name: ['cluster-name', 'cluster'],
  label: ['cluster-label-name', 'clusterLabel'],
} as const;

const termKeys = [...spellings.provider, ...spellings.name, ...spellings.label];
const specKeys = [...spellings.app, 'intent', 'allOf', 'anyOf'];
const envelopeKeys = ['metadata', 'spec', 'version', 'resourceContext'];
const metadataLimits = { description: 1024, userData1: 512, userData2: 512 };

export function looksLikeIntent(document: Field): boolean {
  return ['spec', ...specKeys].some((key) => document.has(key));
}

/** Reads an app intent. A document with no `spec` may be the spec itself. */
export function readIntent(document: Field): Intent | undefined {
  const isBare = !document.has('spec') && looksLikeIntent(document);
  const isClean = document.expectKeys(isBare ? [...specKeys, 'metadata'] : envelopeKeys);
  if (document.at('metadata').isSet) checkMetadata(document.at('metadata'));
  const spec = isBare ? document : document.at('spec');
  if (!spec.isSet && !isClean) return undefined;
  const isSpecClean = isBare ? isClean : spec.expectKeys(specKeys);

  const field = spec.either(spellings.app);
  if (!field.isSet && isSpecClean) {
    const hint = 'Give a node template or a group as spec.app-name.';
    spec.refuse('missing-app', 'This intent names no app.', hint);
  }
  const app = field.text();
  const terms = readTerms(holderOfTerms(spec));
  return app === undefined ? undefined : { app, field, ...terms };
}

function checkMetadata(metadata: Field): void {
  if (!isMap(metadata.value)) return metadata.expected('a map');
  metadata.expectKeys(['name', ...Object.keys(metadataLimits)], 'warn');
  for (const [key, longest] of Object.entries(metadataLimits)) metadata.at(key).text(longest);
  const field = metadata.at('name');
  const name = field.requiredText();
  // The schema's pattern is anchored only at its end.
  if (name !== undefined && !/[\w-]$/.test(name)) {
    field.refuse('invalid-name', `${field.name} must end in an ASCII letter, a digit, "-" or "_".`);
  }
}

function holderOfTerms(spec: Field): Field {
  const intent = spec.at('intent');
  if (!intent.isSet) return spec;
  // Some EMCO servers add `selector`, which only repeats whether the terms use names or labels.
  intent.expectKeys(['allOf', 'anyOf', 'selector']);
  for (const key of ['allOf', 'anyOf'].filter((it) => spec.at(it).isSet)) {
    const message = `${key} stands beside "intent", which holds the terms.`;
    spec.at(key).refuse('misplaced-terms', message, 'Move it under "intent".');
  }
  return intent;
}

function readTerms(holder: Field): Pick<Intent, 'required' | 'groups'> {
  const required: Term[] = [];
  const groups: Group[] = [];
  for (const item of holder.at('allOf').items()) {
    if (!item.expectKeys([...termKeys, 'anyOf'])) continue;
    const group = readGroup(item.at('anyOf'));
    const isOnlyGroup = item.has('anyOf') && !termKeys.some((key) => item.at(key).isSet);
    if (isOnlyGroup || group.terms.length > 0) groups.push(group);
    if (!isOnlyGroup) required.push(...readTerm(item));
  }
  const last = readGroup(holder.at('anyOf'));
  return { required, groups: last.terms.length > 0 ? [...groups, last] : groups };
}

function readGroup(field: Field): Group {
  const terms = field.items().flatMap((item) => {
    if (!item.has('anyOf') && !item.has('allOf')) {
      return item.expectKeys(termKeys) ? readTerm(item) : [];
    }
    const hint = 'For a second choice, add another anyOf item to allOf.';
    item.refuse('nested-group', 'An anyOf holds only names and labels.', hint);
    return [];
  });
  return { terms, field };
}

function readTerm(field: Field): Term[] {
  const owner = field.either(spellings.provider);
  const [name, label] = [field.either(spellings.name), field.either(spellings.label)];
  if (!owner.isSet) {
    field.refuse('missing-provider', `${field.name} names no provider.`, 'Add provider-name.');
  }
  if (name.isSet && label.isSet) {
    const message = `${field.name} gives both a cluster's name and a label.`;
    field.refuse('name-and-label', message, 'Keep one, or write two terms.');
  } else if (!name.isSet && !label.isSet) {
    const message = `${field.name} gives neither a cluster's name nor a label.`;
    field.refuse('missing-name-or-label', message, 'Add cluster-name or cluster-label-name.');
  }
  const [provider, text] = [owner.text(), (name.isSet ? name : label).text()];
  if (provider === undefined || text === undefined) return [];
  return [{ provider, kind: name.isSet ? 'name' : 'label', text, field }];
}
