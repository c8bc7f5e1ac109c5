/** Which release to imitate. In release 0, `name` was called `title` and there was an `obsolete`. */
export const release = Number(process.env.STANDIN_RELEASE ?? 1);

const flagFields = { required: 4, optional: 5, computed: 6, sensitive: 7, writeOnly: 11 };
const nestings = { single: 1, list: 2, set: 3, map: 4 };

function described(name, flags) {
  return { 1: name, ...Object.fromEntries(flags.map((flag) => [flagFields[flag], true])) };
}

function attribute(name, type, ...flags) {
  return { ...described(name, flags), 2: JSON.stringify(type) };
}

function nested(name, nesting, attributes) {
  return { ...described(name, ['optional']), 10: { 1: attributes, 3: nestings[nesting] } };
}

const rule = [attribute('port', 'number', 'required'), attribute('id', 'string', 'computed')];

const thing = [
  attribute('id', 'string', 'computed'),
  attribute('region', 'string', 'computed'),
  attribute(release === 0 ? 'title' : 'name', 'string', 'required'),
  ...(release === 0 ? [attribute('obsolete', 'string', 'optional')] : []),
  attribute('fault', 'string', 'optional'),
  attribute('size', 'number', 'optional'),
  attribute('payload', 'dynamic', 'optional'),
  attribute('echo', 'dynamic', 'computed'),
  attribute('password_wo', 'string', 'optional', 'writeOnly'),
  nested('rules', 'set', rule),
  nested('steps', 'list', rule),
  nested('routes', 'map', rule),
  nested('login', 'single', [
    attribute('user', 'string', 'optional'),
    attribute('token', 'string', 'optional', 'sensitive'),
  ]),
];

const settings = [
  attribute('region', 'string', 'optional'),
  attribute('token', 'string', 'optional', 'sensitive'),
];

export const schemaReply = {
  1: { 2: { 2: settings } },
  2: [{ 1: 'standin_thing', 2: { 1: release, 2: { 2: thing } } }],
  6: { 1: true, 2: process.env.STANDIN_NEEDS_SCHEMA_CALL === undefined },
};

export const identityReply = {
  1: [
    {
      1: 'standin_thing',
      2: { 1: release, 2: [{ 1: release === 0 ? 'id' : 'key', 2: '"string"' }] },
    },
  ],
};
