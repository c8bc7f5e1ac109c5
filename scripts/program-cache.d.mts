export const packages: Readonly<
  Record<
    | 'providers'
    | 'clouds'
    | 'ftp'
    | 'kubernetes'
    | 'moto'
    | 'postgres'
    | 'readers'
    | 'remote'
    | 's3'
    | 'scanners',
    readonly string[]
  >
>;
export const cacheDirectory: string;
export function prefixOf(name: keyof typeof packages): string;
