import { error, type Diagnostic } from '../../model/diagnostic.js';
import { importsCloudify } from '../../model/script-language.js';
import { pythonCode, shellCode } from './language.js';
import { missingPartOf, namesUsedIn } from './python-package.js';

/** `any-python` names its own interpreter and has no need of the package, so it may be Python 2. */
export type Language = 'python' | 'any-python' | 'shell' | 'template';

const restClient = "A script that calls a manager's REST API";

const managerMembers = [
  'agent',
  'bootstrap_context',
  'bypass_maintenance',
  'delete_deployment_file',
  'deployment creator',
  'deployment resource_tags',
  'download_deployment_workdir',
  'execution_creator_username',
  'get_brokers',
  'get_config',
  'get_execution',
  'get_managers',
  'get_operation',
  'instance drift',
  'instance scaling_groups',
  'local_deployment_workdir',
  'node number_of_instances',
  'plugin',
  'provider_context',
  'sync_deployment_workdir',
  'task_name',
  'task_queue',
  'task_target',
  'tenant',
  'update_operation',
  'upload_deployment_file',
  'upload_deployment_workdir',
  'workflow_parameters',
  '_context',
];
const restMembers = [
  'rest_host',
  'rest_port',
  'rest_token',
  'rest_ssl_cert',
  'execution_token',
  '_endpoint',
];

/** Matches `ctx.a.b` or `ctx a b`, and gives `a b` in either spelling. */
function ctxUse(separator: string, start: string): RegExp {
  const members = [...managerMembers, ...restMembers]
    .map((name) => name.replaceAll('_', '[-_]').replace(' ', separator))
    .join('|');
  const options = `(?:(?:-j|--json-output|source|target)${separator})*`;
  return new RegExp(`${start}ctx${separator}${options}(${members})(?![\\w-])`, 'gm');
}

const commandStart = String.raw`(?:^|[;&|(\x60]|\b(?:then|do|else|if|sudo|exec)[ \t])[ \t]*`;
const ctxUses = { dotted: ctxUse('\\.', '(?<![\\w.])'), shell: ctxUse(' +', commandStart) };
const cfyCalls = {
  python: /[[(=]\s*f?["'](?:sudo )?cfy(?:["']\s*,| [a-z])/g,
  shell: new RegExp(String.raw`${commandStart}(?:/\S*/)?cfy[ \t]+[a-z-]`, 'gm'),
};

/** Statements that Python 3 cannot parse, and unguarded imports of modules that it has renamed. */
const python2 = new RegExp(
  [
    String.raw`(?:^|:)[ \t]*(?:print|exec)[ \t]+(?!(?:if|in|is|or|and|else|for|not)\b)(?:[\w"]|>>)`,
    String.raw`^[ \t]*(?:except[ \t]+(?:[\w.]+|\([^)]*\))[ \t]*,[ \t]*[a-z]\w*[ \t]*:|raise[ \t]+[\w.]+[ \t]*,)`,
    String.raw`^(?:import|from)[ \t]+(?:urllib2|urlparse|httplib|ConfigParser|c?StringIO|cPickle|Queue|commands)\b`,
  ].join('|'),
  'gm',
);

/** Refuses all that a text is seen to need of a manager or of Python 2. `name` is for the hints. */
export function refusalsOf(text: string, language: Language, name: string): Diagnostic[] {
  return [...needsOf(text, language)].map(([subject, line]) =>
    error('unsupported-operation', `${subject} is not supported.`, {
      hint: `See line ${line} of ${name}. docs/scripts.md lists what a script has.`,
    }),
  );
}

/** The first line that uses each thing that topoplan lacks. */
function needsOf(text: string, language: Language): Map<string, number> {
  const isPython = language === 'python' || language === 'any-python';
  const code = isPython ? pythonCode(text, 'kept') : shellCode(text);
  const needs = new Map<string, number>();
  const note = (subject: string, within: string, offset: number): void => {
    const line = within.slice(0, offset).split('\n').length;
    needs.set(subject, Math.min(line, needs.get(subject) ?? line));
  };

  const hasObject = language !== 'shell' || importsCloudify(code);
  const patterns = [
    ...(hasObject ? [ctxUses.dotted] : []),
    ...(language === 'shell' ? [ctxUses.shell] : []),
  ];
  for (const { 1: found = '', index } of patterns.flatMap((it) => [...code.matchAll(it)])) {
    const name = found.replaceAll('-', '_').replace(/ +/, '.');
    note(restMembers.includes(name) ? restClient : `ctx.${name}`, code, index);
  }
  if (language === 'template') return needs;

  for (const [dotted, offset] of namesUsedIn(code)) {
    const missing = missingPartOf(dotted);
    if (missing !== undefined) note(subjectOf(missing), code, offset);
  }
  for (const { index } of code.matchAll(cfyCalls[isPython ? 'python' : 'shell'])) {
    note('A script that runs "cfy"', code, index);
  }
  const bare = language === 'python' ? pythonCode(text, 'emptied') : '';
  for (const { index } of bare.matchAll(python2)) note('A script for Python 2', bare, index);
  return needs;
}

function subjectOf(missing: string): string {
  if (missing === 'cloudify.manager' || missing === 'cloudify_rest_client') return restClient;
  return `A script that uses ${missing}`;
}
