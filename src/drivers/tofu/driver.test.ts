import { expect, it } from 'vitest';
import type { Subject } from '../../model/driver.js';
import { createModuleDriver } from './driver.js';

it('refuses a module that a newer topoplan has recorded', async () => {
  const driver = createModuleDriver({
    environment: {},
    workingDirectory: '.',
    cacheDirectory: '.',
    pluginDirectories: [],
    offline: true,
    abort: new AbortController().signal,
  });
  const warn = (): void => {};
  const subject: Subject = {
    address: 'topoplan_module.net',
    mode: 'managed',
    type: 'topoplan_module',
    warn,
  };
  const session = await driver.open({}, warn);
  const stored = { inputs: {}, value: {}, memo: {}, schemaVersion: 1 };
  await expect(session.upgrade(subject, stored)).rejects.toThrow('A newer topoplan');
});
