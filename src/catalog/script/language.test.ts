import { describe, expect, it } from 'vitest';
import { dedent, isInlinePython } from './language.js';
import { refusalsOf, type Language } from './needs.js';

describe('an inline script', () => {
  it.each([
    'import os\nos.remove("a")',
    'print("$HOME")\nprint(2)',
    "'''It's $1.'''\nx = 1\ny = 2",
    'for n in [1]:\n  pass',
    'a=1\nb=str(a)',
    '#!/usr/bin/env python\npass',
  ])('is Python: %j', (text) => {
    expect(isInlinePython(text)).toBe(true);
  });

  it.each([
    'ls -l\ncat /etc/hosts',
    'f() {\n  ls\n}\nf',
    'f()\n{\n  ls\n}',
    'a=(1 2)\nwhile :\ndo :; done',
    "python3 - <<'END'\nimport os\nprint(1)\nEND\necho $?",
    "awk '\nn = 1\nprint(n)\n' file",
    '# import os\n[ a \\\nb = c ]',
    '#!/bin/bash\nimport a.png',
  ])('is shell: %j', (text) => {
    expect(isInlinePython(text)).toBe(false);
  });

  it('is refused if it has lines of both', () => {
    expect(() => isInlinePython('x = 1\necho $x')).toThrow('both Python and shell');
  });

  it('loses the indentation that its lines share', () => {
    expect(dedent('  if a:\n\n    b\n')).toBe('if a:\n\n  b\n');
  });
});

describe('what a script needs', () => {
  it.each<[Language, string, string]>([
    ['python', 'from cloudify.manager import get_rest_client', 'REST API'],
    ['python', 'from cloudify import (ctx,\n  manager as m)', 'REST API'],
    ['python', 'import os, cloudify_rest_client.client', 'REST API'],
    ['python', 'import cloudify\ncloudify.manager.get_rest_client()', 'REST API'],
    ['python', 'token = ctx.rest_token', 'REST API'],
    ['python', 'from cloudify.workflows import ctx', 'uses cloudify.workflows'],
    ['python', 'from cloudify import utils as u\nu.get_tenant()', 'cloudify.utils.get_tenant'],
    ['python', 'ctx.source.instance.scaling_groups', 'ctx.instance.scaling_groups'],
    ['python', 'run(["cfy", "status"])', '"cfy"'],
    ['python', 'if a: print "b"', 'Python 2'],
    ['python', 'try:\n  a()\nexcept OSError, e:\n  pass', 'Python 2'],
    ['python', 'import urllib2', 'Python 2'],
    ['shell', 'id=$(cfy deployments list)', '"cfy"'],
    ['shell', 'a=$(ctx -j bootstrap-context resources_prefix)', 'ctx.bootstrap_context'],
    ['shell', 'python3 -c "from cloudify import manager"', 'REST API'],
    ['template', '{{ ctx.provider_context }}', 'ctx.provider_context'],
  ])('is refused in %s: %j', (language, text, message) => {
    expect(refusalsOf(text, language, 'a')).toMatchObject([
      { code: 'unsupported-operation', message: expect.stringContaining(message) },
    ]);
  });

  it.each<[Language, string]>([
    ['python', '# from cloudify import manager\n"""\nprint this\nctx.agent\n"""'],
    ['python', 'import cloudify.state\nif "cloudify.nodes.Root" in a: cloudify.ctx.logger.info(1)'],
    [
      'python',
      'from cloudify import ctx, exceptions as e\nraise e.OperationRetry(ctx.tenant_name)',
    ],
    ['python', 'try:\n  import httplib\nexcept ImportError:\n  print ("a: print b")'],
    ['any-python', '#!/usr/bin/python2\nprint 1'],
    ['shell', '# cfy status\nctx logger info "run cfy status, or ctx agent"'],
  ])('is there in %s: %j', (language, text) => {
    expect(refusalsOf(text, language, 'a')).toEqual([]);
  });

  it('is found after megabytes of embedded data', () => {
    const text = `A = "${'a'.repeat(12e6)}"\nB = '''${'b\n'.repeat(1e6)}'''\nctx.agent`;
    expect(refusalsOf(text, 'python', 'a.py')).toHaveLength(1);
  });

  it('is reported once, at its first line', () => {
    const text = '"""a\nb"""\nimport cloudify.manager\nctx.rest_host';
    expect(refusalsOf(text, 'python', 'a.py')).toMatchObject([
      { hint: expect.stringContaining('line 3 of a.py') },
    ]);
  });
});
