import { TopoplanError, warning } from '../../../model/diagnostic.js';
import type { Warn } from '../../../model/driver.js';
import { conceal, holdsSecret, isKnown, reveal } from '../../../model/secret.js';
import { member, unknown, type ValueMap } from '../../../model/value.js';
import { resolveAccess, type Access } from './access.js';
import type { ApiServer } from './api-server.js';
import { openCluster, unreachableCluster } from './cluster-server.js';
import { CredentialSources } from './credential-sources.js';
import { readGoogleKey } from './google-token.js';
import { KubeconfigFiles, type Surroundings } from './kubeconfig-files.js';
import { defaultLimits, type Limits } from './limits.js';
import { soleContextOf } from './moved-context.js';
import { Obstacle } from './obstacle.js';
import { hasOwnCredentials, readSettings, type Settings } from './settings.js';

export interface Connector {
  /** `{server, context?}`, as for `Driver.identify`. It runs no plugin and opens no connection. */
  identify(settings: ValueMap): ValueMap;
  /**
   * Takes settings with their identity merged in, which may be an old one. Where they no longer
   * lead to its `server`, nothing is sent anywhere and every call throws `unreachable`.
   */
  connect(settings: ValueMap, warn: Warn): ApiServer;
}

export interface ConnectorOptions extends Surroundings {
  readonly limits?: Partial<Limits>;
}

/** Make one for each command, since it remembers the files that it has read. */
export function createConnector(options: ConnectorOptions): Connector {
  const limits = { ...defaultLimits, ...options.limits };
  const { environment } = options;
  const files = new KubeconfigFiles(options);
  const sources = new CredentialSources(options, limits);
  const resolve = (settings: Settings): Access =>
    resolveAccess(settings, files.find(settings), options.workingDirectory);
  const googleKeyOf = ({ gcp_service_account: key }: Settings) =>
    key === undefined ? undefined : readGoogleKey(key);

  /** Credentials in the settings are meant for where those lead today, so they are never rerouted. */
  const findAccess = (settings: Settings, server: string, warn: Warn): Access => {
    const kubeconfig = files.find(settings);
    const isMovable = kubeconfig && settings.host === undefined && !hasOwnCredentials(settings);
    const former = settings.context ?? kubeconfig?.current ?? '';
    const access = isMovable && !kubeconfig.contexts.has(former) ? undefined : resolve(settings);
    if (access?.server === server) return access;
    const context = isMovable ? soleContextOf(kubeconfig, server, former) : undefined;
    if (context === undefined) throw wayLost(settings, access);
    warn(
      warning('context-changed', `The cluster at ${server} is now in the context "${context}".`),
    );
    return resolve({ ...settings, context });
  };

  return {
    identify(given) {
      const settings = readSettings(given);
      googleKeyOf(settings);
      const place = ['host', 'kubeconfig', 'kubeconfig_content', 'context'];
      const isPlaceKnown = place.every((name) => isKnown(member(given, name) ?? null));
      const access = isPlaceKnown ? resolve(withPendingCredentials(settings, given)) : undefined;
      const server = access?.server ?? settings.host ?? unknown;
      return {
        server: holdsSecret(member(given, 'host') ?? null) ? conceal(server) : server,
        ...(access?.context !== undefined && { context: access.context }),
      };
    },

    connect({ server: identified = null, ...given }, warn) {
      const { value: server } = reveal(identified);
      try {
        const settings = readSettings(given);
        const isIdentified = typeof server === 'string';
        const access = isIdentified ? findAccess(settings, server, warn) : resolve(settings);
        const googleKey = googleKeyOf(settings);
        return openCluster({ access, googleKey, sources, limits, warn, environment });
      } catch (thrown) {
        if (typeof server !== 'string') throw thrown;
        return unreachableCluster(server, obstacleOf(thrown));
      }
    },
  };
}

/** A credential that is not known yet replaces the kubeconfig's all the same. */
function withPendingCredentials(settings: Settings, given: ValueMap): Settings {
  const names = ['token', 'client_certificate', 'client_key', 'gcp_service_account'];
  if (names.every((name) => isKnown(member(given, name) ?? null))) return settings;
  return { ...settings, token: 'pending', client_certificate: undefined, client_key: undefined };
}

function wayLost({ host, context }: Settings, today: Access | undefined): Obstacle {
  const way = host === undefined ? `the context "${context}"` : 'the host setting';
  // The host setting may be secret.
  const place = host === undefined ? today?.server : 'another server';
  const reason = today ? `${way} now leads to ${place}` : `${way} is gone`;
  return new Obstacle(reason, 'final', `Make ${way} lead to this cluster again.`);
}

function obstacleOf(thrown: unknown): Obstacle {
  if (thrown instanceof Obstacle) return thrown;
  if (!(thrown instanceof TopoplanError)) throw thrown;
  const [first] = thrown.diagnostics;
  const reason = (first ?? thrown).message.replace(/^./, (letter) => letter.toLowerCase());
  return new Obstacle(reason, 'final', first?.hint);
}
