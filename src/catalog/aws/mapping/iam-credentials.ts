import { concealExpression } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { translate, type FieldTable } from '../../cloud/field-table.js';
import { Fields } from '../../cloud/fields.js';
import { byInput } from '../../cloud/import-ids.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { settingsOfTarget } from './client-config.js';
import { aws, type AwsTypes } from './node.js';

const UserName = { ignored: 'The related user takes its place.' };

const loginFields: FieldTable = {
  UserName,
  PasswordResetRequired: 'password_reset_required',
  Password: {
    refused:
      'The provider cannot set a chosen password. Leave it out, and read the generated one from the attribute Password. An adopted profile keeps the password that it has.',
  },
};

/**
 * The user that a credential is for, over whose connection the plugin makes it, and the request,
 * which the relationship's own replaces.
 */
function holderOf(node: CloudNode): { user: Neighbour; request: Fields } {
  const [link, ...others] = node
    .linksRunning('attach_to', 'detach_from')
    .filter(({ target }) => target.is(aws('iam.User')));
  if (!link || others.length > 0) {
    throw node.mistake(
      'A credential needs exactly one user.',
      'Relate it to an iam.User, by iam.access_key.connected_to or iam.login_profile.connected_to.',
    );
  }
  if (!link.inputs.has('resource_config')) return { user: link.target, request: node.config };
  node.config.ignore(...node.config.keys);
  return { user: link.target, request: link.inputs.nested('resource_config') };
}

const accessKey: CloudType = {
  resource: 'aws_iam_access_key',
  creation: 'configure',
  deletion: null,
  tested: 'applied',
  notes:
    'SecretAccessKey is a secret. AWS gives it only once, so a key has none after `import`. `adopt` keeps it.',
  build(node) {
    const { user, request } = holderOf(node);
    request.ignore('UserName');
    const key = node.resource(
      'aws_iam_access_key',
      { user: user.attribute('aws_resource_id') },
      {
        importId: ({ property }) => ({
          id: property('aws_resource_id'),
          secret: property('SecretAccessKey'),
        }),
        settings: settingsOfTarget(user),
      },
    );
    node.give({ aws_resource_id: key('id'), SecretAccessKey: concealExpression(key('secret')) });
  },
};

const loginProfile: CloudType = {
  resource: 'aws_iam_user_login_profile',
  creation: 'configure',
  deletion: null,
  tested: 'applied',
  tables: [{ type: 'aws_iam_user_login_profile', fields: loginFields }],
  notes:
    'A chosen Password is refused: the provider generates one, which is the secret attribute Password. PasswordResetRequired counts only at creation.',
  build(node) {
    const { user, request } = holderOf(node);
    const profile = node.resource(
      'aws_iam_user_login_profile',
      { ...translate(request, loginFields), user: user.attribute('aws_resource_id') },
      {
        importId: byInput('user'),
        settings: settingsOfTarget(user),
        // A change in either would replace the password that the user has since chosen.
        ignoreChanges: ['password_reset_required', 'password_length'],
      },
    );
    node.give({
      aws_resource_id: profile('user'),
      Password: concealExpression(profile('password')),
    });
  },
};

export const iamCredentials: AwsTypes = {
  'iam.AccessKey': accessKey,
  'iam.LoginProfile': loginProfile,
};
