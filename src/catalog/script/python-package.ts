const exceptions = [
  'CommandExecutionError',
  'CommandExecutionException',
  'HttpException',
  'NonRecoverableError',
  'OperationRetry',
  'RecoverableError',
  'TimeoutException',
];

/** The modules of the `cloudify` package that scripts are given, and what each has. */
export const pythonModules: ReadonlyMap<string, readonly string[]> = new Map([
  ['constants', ['COMPUTE_NODE_TYPE', 'DEPLOYMENT', 'NODE_INSTANCE', 'RELATIONSHIP_INSTANCE']],
  ['context', ['CloudifyContext', 'DEPLOYMENT', 'NODE_INSTANCE', 'RELATIONSHIP_INSTANCE']],
  ['decorators', ['operation', 'task']],
  ['exceptions', exceptions],
  ['state', ['CtxParameters', 'NotInContext', 'ctx', 'ctx_parameters', 'current_ctx']],
  ['utils', ['create_temp_folder', 'exception_to_error_cause', 'get_exec_tempdir', 'id_generator']],
]);

/** As much of a dotted name as it takes to leave the package, if the name does. */
export function missingPartOf(dotted: string): string | undefined {
  const [root = '', module, name] = dotted.split('.');
  if (/^cloudify_(?:rest_client|agent|cli)$/.test(root)) return root;
  if (root !== 'cloudify' || module === undefined || ['ctx', '*'].includes(module))
    return undefined;
  const names = pythonModules.get(module);
  if (!names) return `cloudify.${module}`;
  const isThere = name === undefined || name === '*' || names.includes(name);
  return isThere ? undefined : `cloudify.${module}.${name}`;
}

const fromImport =
  /(?:^|[;:"'])[ \t]*from[ \t]+(cloudify[\w.]*)[ \t]+import\b[ \t]*(\([^)]*|(?:\\\n|[^;\n"'])*)/gm;
const plainImport = /(?:^|[;:"'])[ \t]*import[ \t]+([^;\n"']*)/gm;

/** The dotted names that code imports from Cloudify's packages or reads in them, with their offsets. */
export function namesUsedIn(code: string): [name: string, offset: number][] {
  const uses: [string, number][] = [];
  const bound = new Map<string, string>();
  const note = (list: string, parent: string, offset: number): void => {
    for (const [, name = '', alias] of list.matchAll(/([\w.*]+)(?:\s+as\s+(\w+))?/g)) {
      const dotted = parent + name;
      if (!dotted.startsWith('cloudify')) continue;
      uses.push([dotted, offset]);
      if (alias ?? parent) bound.set(alias ?? name, dotted);
      else bound.set('cloudify', 'cloudify');
    }
  };
  for (const { 1: module, 2: list = '', index } of code.matchAll(fromImport)) {
    note(list, `${module}.`, index);
  }
  for (const { 1: list = '', index } of code.matchAll(plainImport)) note(list, '', index);

  // A string may hold the name of a type, such as `cloudify.nodes.Root`.
  const member = /"[^"\n]*"|'[^'\n]*'|(?<![\w.])(\w+)((?:\.\w+)+)/g;
  for (const { 1: name = '', 2: rest, index } of code.matchAll(member)) {
    const dotted = bound.get(name);
    if (dotted !== undefined) uses.push([dotted + rest, index]);
  }
  return uses;
}
