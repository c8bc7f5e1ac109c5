import type { Expression } from '../model/expression.js';
import { isMap } from '../model/value.js';
import { expressionOf } from './functions/intrinsic.js';
import type { Sections } from './imports/sections.js';
import type { Report } from './report.js';
import type { Fragment } from './syntax/fragment.js';

/** The list of values of each of the deployment's labels. */
export function readLabels(sections: Sections, report: Report): Map<string, Expression> {
  for (const label of sections.named('blueprint_labels').values()) {
    for (const value of label.get('values').items()) {
      if (value.text !== undefined) continue;
      report.error('invalid-label', "A blueprint label's value must be a string.", value.locate);
    }
  }
  const labels = new Map<string, Expression>();
  for (const [name, label] of sections.named('labels')) {
    for (const value of label.get('values').items()) {
      if (value.text !== undefined || (isMap(value.value) && !readsAttribute(value))) continue;
      const message = "A label's value must be a string, or a function other than get_attribute.";
      report.error('invalid-label', message, value.locate);
    }
    labels.set(name, expressionOf(label.get('values')));
  }
  return labels;
}

function readsAttribute(fragment: Fragment): boolean {
  return fragment.keys().includes('get_attribute');
}

const interval = String.raw`\d+ ?(?:min(?:ute)?|h(?:our)?|d(?:ay)?|w(?:eek)?|mo(?:nth)?|y(?:ear)?)s?`;
const recurrence = new RegExp(`^${interval}$`);
const moment = new RegExp(
  String.raw`^(?:(?:\+${interval} ?)+|(?:\d{4}-\d\d?-\d\d? )?\d\d?:\d\d?)$`,
);

/** Schedules need a server that keeps running. They are checked, and have no effect. */
export function checkSchedules(settings: Fragment, report: Report): void {
  const expect = (field: Fragment, pattern: RegExp, usage: string): void => {
    if (!field.text || pattern.test(field.text)) return;
    report.error('invalid-schedule', `${field.label} must be ${usage}.`, field.locateValue);
  };
  for (const [, schedule] of settings.get('default_schedules').entries()) {
    expect(schedule.get('recurrence'), recurrence, 'an interval such as "2 weeks"');
    for (const key of ['since', 'until']) {
      expect(schedule.get(key), moment, 'a time such as "2030-01-31 22:00", "22:00" or "+2 days"');
    }
    for (const day of schedule.get('weekdays').items()) {
      expect(day, /(?:su|mo|tu|we|th|fr|sa)$/i, 'one of su, mo, tu, we, th, fr and sa');
    }
    const parameters = schedule.get('workflow_parameters');
    for (const value of [parameters, ...parameters.entries().map(([, found]) => found)]) {
      if (!readsAttribute(value)) continue;
      report.error('invalid-schedule', 'A schedule cannot use get_attribute.', value.locate);
    }
  }
}
