export const packages: Readonly<
  Record<'providers' | 'kubernetes' | 'moto' | 'scanners', readonly string[]>
>;
export const cacheDirectory: string;
export function prefixOf(name: keyof typeof packages): string;
