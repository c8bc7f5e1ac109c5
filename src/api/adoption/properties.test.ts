import { expect, it } from 'vitest';
import { credentialsIn } from './properties.js';

it("finds a VPN's keys in what AWS has replied", () => {
  const configuration = '<ike><pre_shared_key>first</pre_shared_key></ike>';
  const reply = {
    VpnConnectionId: 'vpn-1',
    CustomerGatewayConfiguration: configuration,
    Options: { TunnelOptions: [{ PreSharedKey: 'second' }] },
  };
  expect(credentialsIn({ create_response: reply })).toEqual(['second', configuration]);
});
