import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { liveHolder, newClaim } from './holder.js';

const boot = '/proc/sys/kernel/random/boot_id';

it.runIf(existsSync(boot))('does not look for the process of another machine of this name', () => {
  const claim = newClaim({ user: 'tester', leaseSeconds: 60, environment: {} }, 'test');
  const ended = { ...claim, pid: spawnSync('true').pid };
  const elsewhere = {
    ...ended,
    space: claim.space.replace(readFileSync(boot, 'utf8').trim(), 'x'),
  };
  const now = new Date();
  expect(liveHolder(ended, now, now)).toBeUndefined();
  expect(liveHolder(elsewhere, now, now)?.id).toBe(claim.id);
});
