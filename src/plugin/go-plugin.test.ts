import { describe, expect, it } from 'vitest';
import { lastWords, parseHandshake } from './go-plugin.js';

describe('a handshake', () => {
  it('gives the protocol and the socket', () => {
    expect(parseHandshake('1|5|unix|/a/b|grpc|', [5, 6])).toEqual({ protocol: 5, path: '/a/b' });
  });

  it.each([
    ['2|5|unix|/a|grpc|', 'no handshake'],
    ['1|7|unix|/a|grpc|', 'speaks protocol 7, and topoplan speaks 5 and 6'],
    ['1|5|unix|/a', 'does not offer gRPC'],
    ['1|5|tcp|127.0.0.1:1|grpc|', 'on a Unix socket'],
  ])('is refused if it is %s', (line, reason) => {
    expect(() => parseHandshake(line, [5, 6])).toThrow(reason);
  });
});

describe("a plugin's last words", () => {
  it('start at a panic', () => {
    expect(lastWords('before\npanic: nil map\n\nmain.go:1\n')).toBe(
      '\n  panic: nil map\n  main.go:1',
    );
  });

  it('leave out logs', () => {
    expect(lastWords('{"@level":"debug"}\n12:00 [DEBUG] body\nout of memory')).toBe(
      '\n  out of memory',
    );
  });
});
