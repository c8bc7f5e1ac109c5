export const packages: Readonly<Record<'providers' | 'moto', readonly string[]>>;
export const cacheDirectory: string;
export function prefixOf(name: keyof typeof packages): string;
