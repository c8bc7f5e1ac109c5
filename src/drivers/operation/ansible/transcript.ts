import { mapOf, type ValueMap } from '../../../model/value.js';

const recap = /^(\S+) +: ((?:\w+=\d+ *)+)$/;
const unanswered =
  /(?:connect to host|Connection (?:closed|reset) by|Connection to) ([^\s:]+|[\da-f:]+) port (\d+)/gi;

/** By Ansible's name for each count in its recap, the name in its own statistics. */
const counts = {
  ok: 'ok',
  changed: 'changed',
  unreachable: 'dark',
  failed: 'failures',
  skipped: 'skipped',
};

/** What one run of `ansible-playbook` has said of its hosts. */
export class Transcript {
  /** Those that gave no answer to SSH, by their names in `known_hosts`. */
  readonly silent = new Set<string>();
  isDenied = false;
  hasUnreachable = false;
  readonly #recaps = new Map<string, Map<string, number>>();

  read(line: string): void {
    if (line.includes('UNREACHABLE!')) {
      this.hasUnreachable = true;
      this.isDenied ||= line.includes('Permission denied (');
      for (const [, host = '', port] of line.matchAll(unanswered)) {
        // OpenSSH does not know the name of a host that it reaches through a proxy.
        if (host !== 'UNKNOWN') this.silent.add(port === '22' ? host : `[${host}]:${port}`);
      }
    }
    const [, host, figures] = recap.exec(line) ?? [];
    if (host === undefined || figures === undefined) return;
    const pairs = [...figures.matchAll(/(\w+)=(\d+)/g)];
    this.#recaps.set(host, new Map(pairs.map(([, name = '', count]) => [name, Number(count)])));
  }

  get hasFailures(): boolean {
    return [...this.#recaps.values()].some((figures) => figures.get('failed'));
  }

  /** The runtime property `result`: for each count, the hosts at which it is not zero. */
  get result(): ValueMap {
    const hostsWith = (name: string): ValueMap =>
      mapOf(
        [...this.#recaps].flatMap(([host, figures]): [string, number][] => {
          const count = figures.get(name);
          return count ? [[host, count]] : [];
        }),
      );
    return mapOf(Object.entries(counts).map(([printed, name]) => [name, hostsWith(printed)]));
  }
}

/** The tags in the output of `--list-tasks`, in the order of their first tasks. */
export function tagsListed(lines: readonly string[]): string[] {
  const tags = lines.flatMap(
    (line) => /^ {6}.*\tTAGS: \[(.+)\]$/.exec(line)?.[1]?.split(', ') ?? [],
  );
  return [...new Set(tags)].filter((tag) => tag !== 'always' && tag !== 'never');
}
