import { isMap } from '../value.js';
import {
  count,
  entriesOf,
  flag,
  itemsOf,
  listOf,
  map,
  port,
  seconds,
  text,
  textOf,
} from './fields.js';
import type { Field, Fields } from './fields.js';

const line: Field = {
  expected: 'one line of text',
  accepts: (it) => text.accepts(it) && !/[\r\n]/.test(textOf(it)),
};

export const ftpLoginFields: Fields = {
  ip: line,
  port,
  user: line,
  password: line,
  tls: flag,
  verify: flag,
  ignore_host: flag,
};

const contents: Field = {
  expected: 'a map from names on the server, each of one line, to texts',
  accepts: (it) =>
    isMap(it) &&
    entriesOf(it).every(([name, each]) => /^[^\r\n]+$/.test(name) && text.accepts(each)),
};

export const ftpFileFields: Fields = { files: contents, raw_files: contents };

const phrases = listOf(
  { ...text, accepts: (it) => text.accepts(it) && textOf(it) !== '' },
  'a list of texts, none of them empty',
);

const response: Field = {
  expected: 'a response',
  accepts: (it) =>
    isMap(it) &&
    textOf(it['question']) !== '' &&
    Object.keys(it).every((key) => ['question', 'answer', 'newline'].includes(key)),
};

/** What `terminal_auth` sets for all calls, and a call for itself. The misspelling is the plugin's. */
const dialogueFields: Fields = {
  promt_check: phrases,
  warnings: phrases,
  errors: phrases,
  criticals: phrases,
  responses: listOf(response, 'a list of maps of question, answer and newline'),
  prompt_timeout: seconds,
};

export const terminalLoginFields: Fields = {
  ip: {
    expected: 'an address, or a list of them',
    accepts: (it) => itemsOf(it).every((each) => line.accepts(each)),
  },
  port,
  user: line,
  password: text,
  key_content: text,
  exit_command: text,
  smart_device: flag,
  store_logs: flag,
  ...dialogueFields,
};

export const terminalCallFields: Fields = {
  action: text,
  template: text,
  template_text: text,
  params: map,
  save_to: text,
  retry_count: count,
  retry_sleep: seconds,
  ...dialogueFields,
};
