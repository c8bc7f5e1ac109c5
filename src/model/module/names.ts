export const moduleDriver = 'module';
export const moduleType = 'topoplan_module';

/** The `backend.name` by which a blueprint sets a module's own backend aside. */
export const ownBackend = 'topoplan';

/** Whether a variable or a setting says where resources live. Nothing marks these but their names. */
export function namesPlace(name: string): boolean {
  return /(^|_)(region|zone|profile|project(_id|_name)?|(subscription|tenant|account)(_id|_name)?|endpoint(_url)?|auth_url|os_cloud|kube_(host|ctx))$/i.test(
    name,
  );
}
