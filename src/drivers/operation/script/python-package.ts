import init from './python/cloudify/__init__.py?raw';
import channel from './python/cloudify/_channel.py?raw';
import ending from './python/cloudify/_ending.py?raw';
import parties from './python/cloudify/_parties.py?raw';
import properties from './python/cloudify/_properties.py?raw';
import constants from './python/cloudify/constants.py?raw';
import context from './python/cloudify/context.py?raw';
import decorators from './python/cloudify/decorators.py?raw';
import exceptions from './python/cloudify/exceptions.py?raw';
import state from './python/cloudify/state.py?raw';
import utils from './python/cloudify/utils.py?raw';
import ctxwrapper from './python/ctxwrapper.py?raw';
import runScript from './python/run_script.py?raw';

/** The files that give a Python script its `cloudify`, by path in a script's private folder. */
export const pythonPackage: ReadonlyMap<string, string> = new Map([
  ['python/cloudify/__init__.py', init],
  ['python/cloudify/_channel.py', channel],
  ['python/cloudify/_ending.py', ending],
  ['python/cloudify/_parties.py', parties],
  ['python/cloudify/_properties.py', properties],
  ['python/cloudify/constants.py', constants],
  ['python/cloudify/context.py', context],
  ['python/cloudify/decorators.py', decorators],
  ['python/cloudify/exceptions.py', exceptions],
  ['python/cloudify/state.py', state],
  ['python/cloudify/utils.py', utils],
  ['python/ctxwrapper.py', ctxwrapper],
  ['python/run_script.py', runScript],
  // A file of this name keeps Python from making the folder, which under sudo could not be removed.
  ['python/__pycache__', ''],
  ['python/cloudify/__pycache__', ''],
]);
