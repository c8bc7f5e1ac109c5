export const packages: Readonly<
  Record<'providers' | 'kubernetes' | 'moto' | 'postgres' | 'scanners', readonly string[]>
>;
export const cacheDirectory: string;
export function prefixOf(name: keyof typeof packages): string;
