import { existsSync, readFileSync } from 'node:fs';
import { concealUnder, passwordVariables } from '../../../model/ansible.js';
import { parseJson } from '../../../model/json.js';
import { conceal } from '../../../model/secret.js';
import { member, type Value, type ValueMap } from '../../../model/value.js';
import { membersOf, plainAt, textAt, textsAt } from '../fields.js';
import type { Job } from '../runner.js';

/** Names the file to which `propertyAction` adds a line of JSON for each property. */
export const recordVariable = 'TOPOPLAN_ANSIBLE_RECORD';

/** The module that Cloudify gives playbooks. As an action it runs here, whichever host the play has. */
export const propertyAction = `import fcntl
import json
import os

from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    _requires_connection = False

    def run(self, tmp=None, task_vars=None):
        args = self._task.args
        own = os.environ['CTX_NODE_INSTANCE_ID']
        if (args.get('node_instance_id') or own) != own:
            return {'failed': True, 'msg': 'A playbook may set only the properties of its own instance.'}
        if 'value' not in args:
            return {'failed': True, 'msg': 'cloudify_runtime_property needs a value.'}
        path = args.get('path') or args.get('name') or 'ansible_facts'
        entry = {'path': path, 'value': args['value'], 'secret': bool(self._task.no_log)}
        with open(os.environ['${recordVariable}'], 'a') as record:
            fcntl.flock(record, fcntl.LOCK_EX)
            record.write(json.dumps(entry, default=str) + '\\n')
        return {'changed': False}
`;

/** Stores the first host's facts. `ansible_env` is left out: it would hold this run's credentials. */
export const factsPlaybook = `- name: Store facts
  hosts: all
  gather_facts: false
  run_once: true
  tags: always
  tasks:
    - name: Gather facts
      setup:
        fact_path: "{{ lookup('env', 'ANSIBLE_FACT_PATH') or omit }}"
      register: topoplan_setup
    - name: Keep them
      cloudify_runtime_property:
        path: facts
        value: "{{ topoplan_setup.ansible_facts | dict2items | rejectattr('key', 'eq', 'ansible_env') | list | items2dict }}"
`;

/** Sets a runtime property, with all that `sensitive_keys` names in it concealed. */
export function setProperty(job: Job, name: string, value: Value): void {
  const keys = [...textsAt(job.inputs, 'sensitive_keys'), ...passwordVariables];
  const hidden = concealUnder({ [name]: value }, keys) as ValueMap;
  job.ctx.ownWrites.set(name, member(hidden, name) ?? null);
}

/** Takes in what a playbook has set. A line that a kill cut short has no end, and is left. */
export function takeRecord(job: Job, file: string): void {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
  for (const line of lines) {
    const entry = membersOf(parseJson(line));
    const [name = '', ...rest] = textAt(entry, 'path').split('.');
    const given = member(entry, 'value') ?? null;
    const value = plainAt(entry, 'secret') === true ? conceal(given) : given;
    setProperty(job, name, placed(member(job.ctx.ownProperties, name) ?? null, rest, value));
  }
}

function placed(holder: Value, [key, ...rest]: readonly string[], value: Value): Value {
  if (key === undefined) return value;
  const members = membersOf(holder);
  return { ...members, [key]: placed(member(members, key) ?? null, rest, value) };
}
