/** Where a module's code comes from, as Cloudify's plugin reads a `location`. */
export type ModuleLocation =
  | { readonly kind: 'path'; readonly path: string }
  | { readonly kind: 'archive'; readonly url: string }
  | {
      readonly kind: 'git';
      readonly url: string;
      readonly ref: string | undefined;
      /** What follows Terraform's `//`. */
      readonly folder: string;
    };

export function parseLocation(location: string): ModuleLocation {
  const isHttp = /^https?:\/\//i.test(location);
  const isGit =
    /^(git::|(ssh|git):\/\/|git@)/.test(location) ||
    (isHttp && /^[^?]*\.git(\/\/[^?]*)?(\?|$)/.test(location));
  if (!isGit) return isHttp ? { kind: 'archive', url: location } : { kind: 'path', path: location };
  const [base = '', query] = location.replace(/^git::/, '').split('?');
  const [, url = base, folder = ''] = /^(.*?[^:/])\/\/(.*)$/.exec(base) ?? [];
  const ref = /(?:^|&)ref=([^&]+)/.exec(query ?? '')?.[1];
  return { kind: 'git', url, ref, folder };
}

/** Git takes anything without a scheme or a `host:` for a folder. */
export function isRepositoryPath(url: string): boolean {
  return !/^[^/]*:/.test(url);
}
