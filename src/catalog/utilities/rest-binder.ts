import { anything, flagOf, textOf, type Fields } from '../../model/calls/fields.js';
import { requestFields, retryFields, templateFields } from '../../model/calls/rest-fields.js';
import { concealCredentials, concealedIn, isCredentialName } from '../../model/credentials.js';
import { failure } from '../../model/diagnostic.js';
import { concealExpression, type Expression, type ExpressionMap } from '../../model/expression.js';
import type { Files } from '../../model/files.js';
import { isKnown, reveal } from '../../model/secret.js';
import type { Task } from '../../model/task.js';
import { mapMembers, mapOf, member } from '../../model/value.js';
import type { Binder, Site } from '../binder.js';
import type { MappingContext } from '../mapping.js';
import { fileNameIn, readBytes, readTemplate } from './call-files.js';
import {
  checked,
  describeHosts,
  divided,
  isBlank,
  itemsIn,
  knownPartOf,
  membersIn,
  notInSight,
  overlaid,
  refuseAll,
  rerunFields,
} from './call-options.js';
import { surveyTemplate, type TemplateSurvey } from './rest-template.js';

const module = 'cloudify_rest.tasks.';
const sharedFields: Fields = { ...rerunFields, ...retryFields, auth: anything };
/** These say how a server is reached, and not what is asked of it. */
const settingNames = ['auth', 'cert', 'proxies', 'verify', 'timeout'];

export const restBinder: Binder = {
  plugin: 'rest',
  covers: (task) =>
    ['execute', 'execute_as_relationship', 'bunch_execute'].some((it) => task === module + it),
  bind,
};

async function bind(site: Site, { files }: MappingContext): Promise<Task | null> {
  const { instance, operation, relationship } = site;
  const { implementation, inputs: given } = operation;
  const task = implementation.kind === 'plugin' ? implementation.task.slice(module.length) : '';
  const isBunch = task === 'bunch_execute';
  const [shared, own] = divided(given, Object.keys(sharedFields));
  const entries = (isBunch ? bunchOf(own) : [singleOf(own)]).filter(
    (it) => !isBlank(it['template_file']),
  );
  if (entries.length === 0) return null;
  if ((task === 'execute_as_relationship') !== (relationship !== undefined)) {
    const place = relationship ? 'a relationship' : 'a node';
    throw failure(
      'unsupported-operation',
      `The REST task ${task} cannot be an operation of ${place}.`,
      {
        hint: `Use ${relationship ? 'execute_as_relationship' : 'execute'}.`,
      },
    );
  }

  const [defaults] = divided(instance.properties, Object.keys(requestFields));
  const { params: nodeParams = null, ...endpoint } = defaults;
  const request = withoutBlanks(overlaid([endpoint, shared['auth']], requestFields));
  refuseAll([
    ...checked(shared, sharedFields, 'a REST task'),
    ...checked(request, requestFields, 'a REST request'),
    ...entries.flatMap((entry) => checked(entry, templateFields, 'a REST task')),
  ]);
  const { surveys, tree } = await readAll(entries, nodeParams, files);
  const hosts = request['hosts'] ?? request['host'];
  const hasOwnHosts = [...surveys.values()].some((it) => it.hasOwnHosts);
  const typed = (kind: 'logins' | 'data'): ExpressionMap =>
    withoutBlanks(mapMembers(mapOf(surveys), (survey) => survey[kind]));

  const { open, hidden } = separated(request);
  const inputs = withoutBlanks({
    task,
    templates: entries.map((entry) => withoutBlanks(concealParams(entry))),
    node_params: concealCredentials(nodeParams),
    request: open,
    typed: typed('data'),
  });
  const [retries] = divided(shared, Object.keys(retryFields));
  const settings = { ...retries, request: hidden, typed: typed('logins') };
  const server = describeHosts(hosts, `of ${instance.address.node}`);
  return {
    runner: 'rest',
    name: [...surveys.keys()].join(', '),
    runsOn:
      hasOwnHosts || !hosts ? 'the HTTP servers that its template names' : `HTTP server ${server}`,
    text: '',
    files: tree,
    inputs,
    settings,
    sensitive: concealedIn([inputs, settings]),
    // On another type of node, a script may read a property of the same name.
    standsFor: instance.hierarchy.some(isRestType) ? [...settingNames, 'headers', 'params'] : [],
  };
}

function isRestType(name: string): boolean {
  return /^cloudify\.(nodes\.)?rest\./.test(name);
}

/** `execute` calls `save_path` what a bunch calls `save_to`. */
function singleOf({ save_path: saveTo, ...others }: ExpressionMap): ExpressionMap {
  return saveTo === undefined ? others : { ...others, save_to: saveTo };
}

function bunchOf({ templates, ...others }: ExpressionMap): ExpressionMap[] {
  refuseAll(checked(withoutBlanks(others), {}, 'a bunch of REST requests'));
  const entries = itemsIn(templates)?.map((it) => membersIn(it)) ?? [undefined];
  return entries.map((entry) => {
    if (!entry) throw notInSight('The list of maps in "templates"');
    return entry;
  });
}

/** The plugin's defaults for what is not set are `false`, `''`, `[]` and `{}`. */
function withoutBlanks(options: ExpressionMap): ExpressionMap {
  const isUnset = (name: string, value: Expression): boolean =>
    isBlank(value) || (name !== 'verify' && flagOf(knownPartOf(value)) === false);
  return mapOf(Object.entries(options).filter(([name, value]) => !isUnset(name, value)));
}

function concealParams(entry: ExpressionMap): ExpressionMap {
  return { ...entry, params: concealCredentials(entry['params'] ?? null) };
}

function separated(request: ExpressionMap): { open: ExpressionMap; hidden: ExpressionMap } {
  const [settings, others] = divided(request, settingNames);
  const headers = membersIn(others['headers']);
  const [logins, plain] = divided(
    headers ?? {},
    Object.keys(headers ?? {}).filter(isCredentialName),
  );
  const hidden = mapMembers({ ...settings, headers: logins }, (value, name) => {
    const mayHoldKey = name === 'cert' || (name === 'auth' && !membersIn(value));
    if (name === 'proxies') return concealProxies(value);
    return mayHoldKey ? concealExpression(value) : concealCredentials(value);
  });
  const open = mapMembers({ ...others, ...(headers && { headers: plain }) }, (it) =>
    concealCredentials(it),
  );
  return { open: withoutBlanks(open), hidden: withoutBlanks(hidden) };
}

/** A proxy's URL may hold a login. */
function concealProxies(proxies: Expression): Expression {
  const known = knownPartOf(proxies);
  return isKnown(known) && !textOf(reveal(known).value).includes('@')
    ? proxies
    : concealExpression(proxies);
}

async function readAll(
  entries: readonly ExpressionMap[],
  nodeParams: Expression,
  files: Files,
): Promise<{ surveys: Map<string, TemplateSurvey>; tree: Record<string, string> }> {
  const surveys = new Map<string, TemplateSurvey>();
  const tree = new Map<string, string>();
  for (const entry of entries) {
    const name = fileNameIn(entry, 'template_file');
    const prerender = flagOf(reveal(knownPartOf(entry['prerender'] ?? false)).value) !== false;
    const survey = await surveyTemplate(await readTemplate(name, files), name, prerender);
    surveys.set(name, survey);
    tree.set(name, Buffer.from(survey.text).toString('base64'));
    const params = { ...membersIn(nodeParams), ...membersIn(entry['params']) };
    for (const path of survey.files.map((it) => withParams(it, params))) {
      tree.set(path, await readBytes(path, files));
    }
  }
  return { surveys, tree: mapOf(tree) };
}

/** A file's name may be made of parameters that are known. */
function withParams(path: string, params: ExpressionMap): string {
  const filled = path.replace(/\{\{\s*(\w+)\s*\}\}/g, (tag, name: string) =>
    member(params, name) === undefined ? tag : fileNameIn(params, name),
  );
  if (/\{[{%]/.test(filled)) throw notInSight('The file that "raw_payload" or "raw_files" names');
  return filled;
}
