import { pythonText } from '../../../model/python-text.js';
import { suggest } from '../../../model/suggestion.js';
import { Literal, meaningOf, type Value } from '../../../model/value.js';
import { listAt, plainAt, textAt } from '../objects/fields.js';

/** A flag without a value has the text `true`, as in Helm. */
export type Flags = ReadonlyMap<string, readonly string[]>;

const words = (text: string): string[] => text.split(' ');
const throttling = words('burst-limit qps');

/** What each use of helm is given. */
export const flagsFor = {
  pull: words('devel insecure-skip-tls-verify plain-http verify'),
  render: words('enable-dns no-hooks skip-crds skip-schema-validation'),
  upgrade: [
    ...words('atomic cleanup-on-fail create-namespace description disable-openapi-validation'),
    ...words('enable-dns force force-conflicts force-replace hide-notes history-max labels'),
    ...words('no-hooks recreate-pods render-subchart-notes rollback-on-failure server-side'),
    ...words('skip-crds skip-schema-validation take-ownership timeout wait wait-for-jobs'),
    ...throttling,
  ],
  uninstall: [...words('cascade keep-history no-hooks timeout wait'), ...throttling],
};

/** In the order in which Helm applies them. */
export const valueFlags = ['set-json', 'set', 'set-string', 'set-literal'] as const;

/** These reach helm through a file, and so may be secret. */
export const privateFlags = [...words('username password repo'), ...valueFlags];

/** A change in one of these is a change of the release. */
export const shapingFlags = words('description enable-dns labels no-hooks');

const accessFlags = [...flagsFor.pull, ...words('username password pass-credentials')];
/** They ask for what happens anyway. */
const impliedFlags = words('install reset-values replace ignore-not-found');

export const releaseFlags = new Set([
  ...Object.values(flagsFor).flat(),
  ...accessFlags,
  ...privateFlags,
  ...impliedFlags,
  'version',
]);
export const repositoryFlags = new Set([
  ...accessFlags,
  ...words('allow-deprecated-repos force-update no-update timeout'),
]);

const refusals: readonly (readonly [RegExp, string])[] = [
  [/^(kubeconfig|kube-.*)$/, 'client_config or the fleet says which cluster is meant'],
  [/^namespace$/, 'the namespace is an input of its own'],
  [/^(dry-run|help|hide-secret)$/, 'helm would then change nothing'],
  [/^(output|output-dir|colou?r)$/, "topoplan reads helm's output itself"],
  [/^post-renderer/, 'it runs a program that the blueprint does not hold'],
  [/^(generate-name|name-template)$/, 'the release is found by the name that the blueprint gives'],
  [/^(reset-then-)?reuse-values$/, 'the blueprint gives all of the values'],
  [/^dependency-update$/, 'the chart would change between the plan and the apply'],
  [/^password-stdin$/, 'nobody is there to type it'],
  [
    /^(values|.*-file|keyring|registry-config|repository-(cache|config)|content-cache)$/,
    'it names a local file, which a plan does not hold',
  ],
];

/** Why a flag is not among the `known` ones. */
export function objectionTo(name: string, known: Iterable<string>): [string, string | undefined] {
  const reason = refusals.find(([pattern]) => pattern.test(name))?.[1];
  if (reason) return [`The Helm flag "${name}" cannot be used: ${reason}.`, undefined];
  return [`"${name}" is not a flag that helm takes here.`, suggest(name, known)];
}

/** Reads a known list of `{name, value?}`. */
export function readFlags(list: Value): Flags {
  const flags = new Map<string, string[]>();
  for (const flag of listAt(list)) {
    const name = textAt(flag, 'name') ?? '';
    const value = plainAt(flag, 'value') ?? '';
    if (value === '' && name === 'version') continue;
    flags.set(name, [...(flags.get(name) ?? []), flagText(name, value)]);
  }
  return flags;
}

function flagText(name: string, value: Value): string {
  if (value === '') return privateFlags.includes(name) ? '' : 'true';
  const meaning = meaningOf(value);
  if (typeof meaning === 'boolean') return String(meaning);
  // The version 1.10 is not 1.1.
  return value instanceof Literal ? value.text : pythonText(value);
}

export function flagValue(flags: Flags, name: string): string | undefined {
  return flags.get(name)?.at(-1);
}

/** Whether any of these switches is on. `hookOnly` is Helm 4's word for not waiting. */
export function isOn(flags: Flags, ...names: string[]): boolean {
  return names.some((name) => !/^(false|f|0|hookOnly)$/i.test(flagValue(flags, name) ?? 'false'));
}

const renamedInHelm4 = [
  ['atomic', 'rollback-on-failure'],
  ['force', 'force-replace'],
] as const;

/** The `wanted` flags as arguments, in the spelling of this major version of Helm. */
export function argumentsOf(flags: Flags, wanted: readonly string[], major: number): string[] {
  return [...flags]
    .filter(([name]) => wanted.includes(name))
    .flatMap(([name, values]) => {
      const pair = renamedInHelm4.find((names) => names.some((other) => other === name));
      const spelling = pair?.[major < 4 ? 0 : 1] ?? name;
      return values.map((value) =>
        name === 'wait' && value === 'true' ? '--wait' : `--${spelling}=${value}`,
      );
    });
}
