import type { CloudType } from '../../cloud/cloud-type.js';
import { snakeCased } from '../../cloud/field-table.js';
import { pythonText } from '../../../model/python-text.js';
import { peek } from '../../written/preview.js';
import { inEitherCase } from './conversions.js';
import { passOver, type GcpTypes } from './node.js';
import { chosenBy, regular } from './regular.js';

const timing = snakeCased(
  'description checkIntervalSec timeoutSec healthyThreshold unhealthyThreshold',
);

/** The plugin takes the port of these only from their settings. */
function webCheck(protocol: string): CloudType {
  return regular({
    resource: `google_compute_${protocol}_health_check`,
    collection: `global/${protocol}HealthChecks`,
    description: `Cloudify generated ${protocol}HealthCheck`,
    fields: {},
    settings: inEitherCase({ ...timing, ...snakeCased('host port requestPath') }),
    inputs(node, inputs) {
      const isDefault = pythonText(peek(node.config.take('port'))) === '80';
      if (!isDefault) passOver(node, node.config, 'port');
      return inputs;
    },
  });
}

function socketCheck(protocol: string): CloudType {
  const block = `${protocol}_health_check`;
  return regular({
    resource: 'google_compute_health_check',
    collection: 'global/healthChecks',
    description: 'Cloudify generated healthCheck',
    fields: { port: `${block}.port` },
    settings: inEitherCase({
      ...timing,
      [`${protocol}HealthCheck`]: {
        to: block,
        fields: snakeCased('port request response proxyHeader'),
      },
    }),
    foundBy: () => ({}),
  });
}

export const healthChecks: GcpTypes = {
  HealthCheck: chosenBy(
    'health_check_type',
    {
      http: webCheck('http'),
      https: webCheck('https'),
      tcp: socketCheck('tcp'),
      ssl: socketCheck('ssl'),
    },
    '`https` gives a `google_compute_https_health_check`, and `tcp` and `ssl` a `google_compute_health_check`. `port` counts only for the last two, as in the plugin.',
  ),
};
