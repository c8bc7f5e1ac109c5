import { hasErrors, type Diagnostic } from '../model/diagnostic.js';
import type { ResolvePath } from './cluster-entry.js';
import { readDocuments, unusedWarning, type Document, type SourceFile } from './documents.js';
import { activePlacements } from './emcoctl.js';
import { placeOf } from './field.js';
import { describesFleet, readFleet, type Fleet } from './fleet.js';
import { readIntent, type Intent } from './intent.js';

/** Where one of the two is not named, the other's files serve as both. */
export interface Sources {
  readonly fleet: readonly SourceFile[] | undefined;
  readonly placement: readonly SourceFile[] | undefined;
  readonly resolvePath: ResolvePath;
}

export interface Declarations {
  readonly fleet: Fleet;
  readonly intents: readonly Intent[];
  /** The files that can hold no cluster's inputs, so that a code frame may quote them. */
  readonly quotable: readonly SourceFile[];
}

/** Reads a fleet and intents. Mistakes go to `diagnostics`, as do those that resolving finds. */
export function readSources(sources: Sources, diagnostics: Diagnostic[]): Declarations {
  const { fleet, placement, resolvePath } = sources;
  const files = new Map([...(fleet ?? []), ...(placement ?? [])].map((it) => [it.file, it]));
  const documents = new Map([...files].map(([file, it]) => [file, readDocuments(it, diagnostics)]));
  const documentsOf = (list: readonly SourceFile[] = []): Document[] =>
    [...new Set(list.map(({ file }) => file))].flatMap((file) => documents.get(file) ?? []);

  // A document of no recognisable kind is read, and refused, as what its file was named for.
  const strangers = new Set(documentsOf(fleet).filter(({ kind }) => kind === 'unknown'));
  const ofFleet = documentsOf(fleet ?? placement).filter(
    (document) => describesFleet(document) || strangers.has(document),
  );
  const ofPlacement = activeDocuments(documentsOf(placement ?? fleet)).filter(
    (document) => !strangers.has(document),
  );
  const used = new Set([...ofFleet, ...ofPlacement]);
  const declared = { fleet: readFleet(ofFleet, resolvePath), intents: readIntents(ofPlacement) };
  for (const [file, all] of hasErrors(diagnostics) ? [] : documents) {
    const unused = all.filter((document) => !used.has(document));
    if (unused.length > 0) diagnostics.push(unusedWarning(file, unused));
  }
  const quotable = (placement ?? []).filter((source) => {
    const kinds = documentsOf([source]).map(({ kind }) => kind);
    return kinds.length > 0 && !kinds.includes('clusters') && !kinds.includes('unknown');
  });
  return { ...declared, quotable };
}

/** The documents about apps, without the app intents of placements that are not active. */
function activeDocuments(documents: readonly Document[]): Document[] {
  const active = activePlacements(
    documents.filter((it) => it.kind === 'activation' || it.kind === 'app-intent'),
  );
  return documents.filter((document) => {
    if (document.kind !== 'app-intent') {
      return document.kind !== 'other' && !describesFleet(document);
    }
    const { intentGroup, placement } = document;
    return (active.get(intentGroup) ?? placement) === placement;
  });
}

function readIntents(documents: readonly Document[]): Intent[] {
  const intents = new Map<string, Intent>();
  for (const { kind, field } of documents) {
    const intent = kind === 'activation' || kind === 'placement' ? undefined : readIntent(field);
    if (!intent) continue;
    const earlier = intents.get(intent.app);
    if (earlier) {
      const message = `The app "${intent.app}" has an intent already, at ${placeOf(earlier.field)}.`;
      intent.field.refuse('duplicate-intent', message, 'Join the two, or remove one.');
    } else intents.set(intent.app, intent);
  }
  return [...intents.values()];
}
