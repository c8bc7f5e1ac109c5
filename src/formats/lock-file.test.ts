import { describe, expect, it } from 'vitest';
import { formatLock, parseLock } from './lock-file.js';

const hash = `zh:${'0'.repeat(64)}`;
const entry = { version: '1.0.0', h1: {}, zh: { linux_amd64: hash, darwin_arm64: hash } };
const textOf = (providers: unknown) => JSON.stringify({ format_version: 1, providers });

describe('the lock file', () => {
  it('is written the same whatever the order, and reads back', () => {
    const reordered = { zh: { darwin_arm64: hash, linux_amd64: hash }, h1: {}, version: '1.0.0' };
    const lock = parseLock(textOf({ b: entry, a: entry }), 'lock');
    expect(formatLock(parseLock(textOf({ a: reordered, b: entry }), 'lock'))).toBe(
      formatLock(lock),
    );
    expect(parseLock(formatLock(lock), 'lock')).toEqual(lock);
  });

  it.each([
    ['{"format_version": 2, "imports": {}}', 'has format 2'],
    ['<<<<<<< HEAD', 'not a valid lock file'],
    ['{"format_version": 1, "providers": {}, "extra": 1}', 'extra'],
    [textOf({ a: { ...entry, h1: { linux_amd64: hash } } }), 'not a valid h1: hash'],
  ])('refuses %s', (text, message) => {
    expect(() => parseLock(text, 'lock')).toThrow(message);
  });
});
