import { anything, textOf } from '../../model/calls/fields.js';
import { terminalCallFields, terminalLoginFields } from '../../model/calls/login-fields.js';
import { concealCredentials, concealedIn } from '../../model/credentials.js';
import { error } from '../../model/diagnostic.js';
import { Call, type Expression, type ExpressionMap } from '../../model/expression.js';
import type { Files, FileTree } from '../../model/files.js';
import type { Task } from '../../model/task.js';
import { mapMembers, mapOf } from '../../model/value.js';
import type { Binder, Site } from '../binder.js';
import type { MappingContext } from '../mapping.js';
import { checkSyntax, fileNameIn, readTemplate } from './call-files.js';
import {
  checked,
  describeHosts,
  divided,
  isBlank,
  itemsIn,
  knownPartOf,
  membersIn,
  overlaid,
  refuseAll,
  rerunFields,
} from './call-options.js';

const inputFields = { ...rerunFields, calls: anything, terminal_auth: anything };

export const terminalBinder: Binder = {
  plugin: 'terminal',
  covers: (task) => task === 'cloudify_terminal.tasks.run',
  loginOf: () => 'terminal_auth',
  bind,
};

async function bind(site: Site, context: MappingContext): Promise<Task | null> {
  const { instance, operation, relationship } = site;
  const { calls: given = null, terminal_auth: override } = operation.inputs;
  if (isBlank(given)) return null;
  // On either side of a relationship, the plugin logs in to the target.
  const device = relationship ? context.instanceAt(relationship.target) : instance;
  const login = overlaid([device.properties['terminal_auth'], override], terminalLoginFields);
  const items = itemsIn(given);
  const calls = (items ?? []).map((item) => membersIn(item) ?? {});
  const lacking = ['user', ...(device.host === undefined ? ['ip'] : [])].filter((it) =>
    isBlank(login[it]),
  );
  refuseAll([
    ...checked(operation.inputs, inputFields, 'a terminal task'),
    ...checked(login, terminalLoginFields, 'terminal_auth'),
    ...calls.flatMap((call) => checked(call, terminalCallFields, 'a terminal call')),
    ...lacking.map((it) =>
      error('invalid-value', `A terminal task needs "${it}" in terminal_auth.`),
    ),
  ]);

  const [address, others] = divided(login, ['ip', 'port']);
  const host = isBlank(login['ip']) ? device.host : undefined;
  const inputs = {
    ...address,
    ...(host !== undefined && { ip: new Call('attribute', [host, 'ip']) }),
    calls: items?.map(concealCall) ?? given,
  };
  const settings = concealOptions(others);
  const name = (host === undefined ? device : context.instanceAt(host)).address.node;
  return {
    runner: 'terminal',
    name: 'terminal calls',
    runsOn: `host ${describeHosts(login['ip'], name)}`,
    text: '',
    files: await templatesOf(calls, context.files),
    inputs,
    settings,
    sensitive: concealedIn([inputs, settings]),
  };
}

function concealCall(call: Expression): Expression {
  const options = membersIn(call);
  return options ? concealOptions(options) : call;
}

/** The answer to a question such as `Password:` is a credential too. */
function concealOptions(options: ExpressionMap): ExpressionMap {
  const concealAnswer = (response: Expression): Expression => {
    const members = membersIn(response);
    const question = textOf(knownPartOf(members?.['question']));
    if (!members || !/pass|secret|token|\bpin\b/i.test(question)) return response;
    return { ...members, answer: concealCredentials(members['answer'] ?? null, 'password') };
  };
  return mapMembers(options, (value, name) =>
    name === 'responses'
      ? (itemsIn(value)?.map(concealAnswer) ?? value)
      : concealCredentials(value, name),
  );
}

async function templatesOf(calls: readonly ExpressionMap[], files: Files): Promise<FileTree> {
  const tree = new Map<string, string>();
  for (const call of calls.filter(({ action }) => isBlank(action))) {
    const inline = knownPartOf(call['template_text']);
    if (typeof inline === 'string') await checkSyntax(inline, 'template_text', true);
    const name = fileNameIn(call, 'template');
    if (name === '') continue;
    const text = await readTemplate(name, files);
    await checkSyntax(text, name);
    tree.set(name, Buffer.from(text).toString('base64'));
  }
  return mapOf(tree);
}
