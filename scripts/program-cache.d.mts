export const packages: Readonly<
  Record<'providers' | 'kubernetes' | 'moto' | 'postgres' | 's3' | 'scanners', readonly string[]>
>;
export const cacheDirectory: string;
export function prefixOf(name: keyof typeof packages): string;
