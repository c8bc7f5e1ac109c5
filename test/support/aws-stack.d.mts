export const yaml: string;
export const hcl: string;
