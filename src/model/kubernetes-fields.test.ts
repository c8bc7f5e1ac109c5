import { describe, expect, it } from 'vitest';
import { workedOut } from '../../test/support/mapped-nodes.js';
import { pythonFields } from './kubernetes-fields.js';
import { conceal } from './secret.js';
import { unknown, type Value } from './value.js';

describe("the Python client's field names", () => {
  it.each<[Value, Value]>([
    [
      { clusterIP: 'a', clusterIPs: [], podCIDR: 'b' },
      { cluster_ip: 'a', cluster_i_ps: [], pod_cidr: 'b' },
    ],
    [{ ingress: [{ from: [{ ipBlock: {} }] }] }, { ingress: [{ _from: [{ ip_block: {} }] }] }],
    [
      { labels: { myApp: 'a' }, selector: { myApp: 'a' } },
      { labels: { myApp: 'a' }, selector: { myApp: 'a' } },
    ],
    [{ selector: { matchLabels: { myApp: 'a' } } }, { selector: { match_labels: { myApp: 'a' } } }],
    [
      { limits: [{ defaultRequest: { 'a/myGpu': 1 } }] },
      { limits: [{ default_request: { 'a/myGpu': 1 } }] },
    ],
    [
      { data: conceal({ apiKey: 'a' }), podIP: unknown },
      { data: { secret: { apiKey: 'a' } }, pod_ip: '?' },
    ],
    [{ apiVersion: 'networking.k8s.io/v1' }, { api_version: 'networking.k8s.io/v1' }],
    [
      { apiVersion: 'gateway.networking.k8s.io/v1' },
      { apiVersion: 'gateway.networking.k8s.io/v1' },
    ],
  ])('reads %j', (object, expected) => {
    expect(workedOut(pythonFields(object))).toEqual(expected);
  });
});
