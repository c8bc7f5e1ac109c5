import { setFlagsFromString } from 'node:v8';

/**
 * Most commands end within a second, before optimizing their code or growing the young heap by
 * steps can pay off. V8's flags differ between releases, so this is only for the one measured.
 */
export function tuneForShortRuns(): void {
  if (!process.versions.v8.startsWith('11.3.')) return;
  setFlagsFromString('--interrupt-budget=1000000');
  setFlagsFromString('--semi-space-growth-factor=16');
}
