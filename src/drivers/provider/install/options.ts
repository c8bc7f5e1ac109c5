import type { OpenGauge } from '../../../model/gauge.js';

export interface InstallOptions {
  /** The path of `topoplan.lock.json`, which need not exist. */
  readonly lockFile: string;
  /** Folders in Terraform's mirror layout. */
  readonly pluginDirectories: readonly string[];
  readonly cacheDirectory: string;
  /** The base URL of a network mirror, to use in place of every registry. */
  readonly mirror?: string;
  readonly offline: boolean;
  /** Takes the newest allowed version in place of the locked or preferred one. */
  readonly upgrade: boolean;
  readonly writeLock: boolean;
  readonly signal?: AbortSignal;
  readonly openGauge?: OpenGauge;
  onDownload?(name: string, version: string): void;
}
