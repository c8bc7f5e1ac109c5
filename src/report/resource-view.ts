import { manifestType, releaseType } from '../model/kubernetes.js';
import { moduleType } from '../model/module/names.js';
import { valueAt, type Path } from '../model/path.js';
import { operationType } from '../model/script-program.js';
import { isNull } from '../model/secret.js';
import { mapChildren, mapOf, member, type Value, type ValueMap } from '../model/value.js';
import { briefScripts, runLines } from './script-view.js';
import { printable } from './style.js';
import { valueLines } from './value-text.js';

/** What a person is shown of one type of resource. */
export interface ResourceView {
  readonly inChange: (value: ValueMap) => ValueMap;
  readonly inDrift: (value: ValueMap) => ValueMap;
  /** The lines that say what is deleted or left in place. */
  readonly inRemoval: (value: ValueMap) => string[];
  /** The lines that say what a change does besides, given its two sides. */
  readonly doings?: (
    before: ValueMap | null,
    after: ValueMap | null,
    isUpdate: boolean,
  ) => string[];
}

const plainView: ResourceView = {
  inChange: (value) => value,
  inDrift: (value) => value,
  inRemoval: (value) => {
    const id = member(value, 'id');
    return id === undefined ? [] : [`id: ${valueLines(id).join(' ')}`];
  },
};

const scriptsView: ResourceView = {
  ...plainView,
  inChange: briefScripts,
  inRemoval: () => [],
  doings: runLines,
};

const manifestView: ResourceView = {
  inChange: (value) => select(value, (key) => key === 'manifest'),
  inDrift: (value) => select(value, (key) => key === 'manifest' || key === 'uid'),
  inRemoval: (value) => [objectName(value)],
};

const releaseBookkeeping = new Set(['status', 'live', 'preexisting']);

/** A change shows a release's objects as its children. Drift has none, so it keeps `objects`. */
const releaseView: ResourceView = {
  inChange: (value) => select(value, (key) => !releaseBookkeeping.has(key) && key !== 'objects'),
  inDrift: (value) => select(value, (key) => !releaseBookkeeping.has(key)),
  inRemoval: (value) => [`release ${qualifiedName(value, [])}`],
};

const moduleContents = new Set(['objects', 'data', 'changes']);

/** As for a release, a change shows what it holds as its children. */
const moduleView: ResourceView = {
  inChange: (value) => briefModule(select(value, (key) => !moduleContents.has(key))),
  inDrift: (value) => select(value, (key) => key === 'objects'),
  inRemoval: () => [],
};

function briefModule({ digest = null, outputs = null, ...declared }: ValueMap): ValueMap {
  return {
    ...declared,
    digest: typeof digest === 'string' ? digest.slice(0, 7) : digest,
    outputs: mapChildren(outputs, (output) => valueAt(output, ['value']) ?? null),
  };
}

const views = new Map([
  [moduleType, moduleView],
  [operationType, scriptsView],
  [manifestType, manifestView],
  [releaseType, releaseView],
]);

export function viewOf(type: string): ResourceView {
  return views.get(type) ?? plainView;
}

/** `Deployment shop/web`, for a value with a `manifest`. */
export function objectName(value: ValueMap): string {
  const kind = bareText(valueAt(value, ['manifest', 'kind']) ?? null);
  return `${kind} ${qualifiedName(value, ['manifest', 'metadata'])}`;
}

function qualifiedName(value: ValueMap, holder: Path): string {
  return ['namespace', 'name']
    .map((key) => valueAt(value, [...holder, key]) ?? null)
    .filter((part) => !isNull(part))
    .map(bareText)
    .join('/');
}

function bareText(value: Value): string {
  return typeof value === 'string' ? printable(value) : valueLines(value).join(' ');
}

function select(value: ValueMap, isShown: (key: string) => boolean): ValueMap {
  return mapOf(Object.entries(value).filter(([key]) => isShown(key)));
}
