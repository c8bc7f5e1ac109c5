import { failure, type TopoplanError } from '../../../model/diagnostic.js';
import { Call, isExpressionMap, type Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { isList, isMap, meaningOf, type Value, type ValueMap } from '../../../model/value.js';
import { itemsOf } from '../../cloud/conversions.js';
import { computed } from '../../cloud/field-table.js';
import { opened, peek } from '../../written/preview.js';

const mebibyte = 1024 ** 2;

export function malformed(subject: string, form: string): TopoplanError {
  return failure('invalid-property', `${subject} must be ${form}.`);
}

/** `NAME=VALUE` for each member of a map. One that is unknown leaves the others in sight. */
export function variablesOf(environment: Expression): Expression {
  const members = opened(environment);
  if (!isExpressionMap(members)) {
    return computed(
      (all = null) => (isMap(all) ? Object.entries(all).map(variableOf) : itemsOf(all)),
      environment,
    );
  }
  return Object.entries(members).map(([name, value]) =>
    peek(value) === null ? name : new Call('concat', [`${name}=`, value]),
  );
}

function variableOf([name, value]: [string, Value]): string {
  return value === null ? name : `${name}=${pythonText(value)}`;
}

/** From a map, or a list of names. */
export function labelsOf(labels: Value = null): Value {
  if (!isMap(labels)) return itemsOf(labels).map((label) => ({ label, value: '' }));
  return Object.entries(labels).map(([label, value]) => ({ label, value: value ?? '' }));
}

/** From a map of names to addresses, or a list of `NAME:ADDRESS`. */
export function hostsOf(hosts: Value = null): Value {
  if (isMap(hosts)) return Object.entries(hosts).map(([host, ip]) => ({ host, ip }));
  return itemsOf(hosts).map((item) => {
    const [, host, ip] = /^([^:]+):(.+)$/.exec(pythonText(item)) ?? [];
    if (host === undefined || ip === undefined) throw malformed('An extra host', 'NAME:ADDRESS');
    return { host, ip };
  });
}

/** From `HOST_PATH[:CONTAINER_PATH[:PERMISSIONS]]`. */
export function devicesOf(devices: Value = null): Value {
  return itemsOf(devices).map((item) => {
    const [outer = '', inner = outer, permissions = 'rwm'] = pythonText(item).split(':');
    return { host_path: outer, container_path: inner, permissions };
  });
}

/** From bytes, or text such as `512m`. -1 stands for no limit. */
export function mebibytesOf(size: Value = null): Value {
  if (size === null) return null;
  const text = pythonText(meaningOf(size));
  if (text === '-1') return -1;
  const [, digits, unit] = /^([\d.]+)([kmg]?)b?$/.exec(text.toLowerCase()) ?? [];
  const count = (Number(digits) * 1024 ** ['', 'k', 'm', 'g'].indexOf(unit ?? '')) / mebibyte;
  if (Number.isInteger(count)) return count;
  throw malformed('A size', 'a whole number of mebibytes, in bytes or such as 512m');
}

/** In the order in which the provider reads them back, which is that of the container's ports. */
export function portsOf(ports: Value = null): Value {
  if (ports === null) return [];
  if (!isMap(ports)) throw malformed('ports', "a map from the container's ports to the host's");
  return Object.entries(ports)
    .flatMap(([port, bindings]) => {
      const [, number, protocol = 'tcp'] = /^(\d+)(?:\/(tcp|udp|sctp))?$/.exec(port) ?? [];
      if (number === undefined) throw malformed("A container's port", 'such as 80 or 53/udp');
      const all = isList(bindings) ? bindings : [bindings];
      return all.map((binding) => ({ internal: Number(number), protocol, ...bindingOf(binding) }));
    })
    .toSorted((a, b) => a.internal - b.internal);
}

/** With no port, or port 0, the engine picks one. */
function bindingOf(binding: Value): ValueMap {
  const { HostPort: port = null, HostIp: ip = null } = isMap(binding)
    ? binding
    : { HostPort: binding, HostIp: null };
  const text = port === null ? '' : pythonText(meaningOf(port));
  const hasStrangers =
    isMap(binding) && Object.keys(binding).some((it) => !/^Host(Port|Ip)$/.test(it));
  if (hasStrangers || !/^\d*$/.test(text)) {
    throw malformed("A host's port", 'a number, null, or a map of HostIp and HostPort');
  }
  return {
    ...(Number(text) > 0 && { external: Number(text) }),
    ...(ip !== null && ip !== '' && { ip }),
  };
}
