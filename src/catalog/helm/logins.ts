import { Call, concealExpression, operandsOf, type Expression } from '../../model/expression.js';
import { conceal } from '../../model/secret.js';
import { loginIn } from '../../model/url-login.js';
import { peek } from '../written/preview.js';

/** A URL that holds a login is secret as a whole. */
export function withLoginConcealed(url: Expression): Expression {
  return loginOf(url) === undefined ? url : concealExpression(url);
}

/** Each URL that holds a login, and its password or lone token, which other text may repeat. */
export function credentialsInUrls(...urls: readonly Expression[]): Expression[] {
  return urls.flatMap((url) => {
    const login = loginOf(url);
    if (login === undefined) return [];
    return [concealExpression(url), conceal(login.slice(login.indexOf(':') + 1))];
  });
}

function loginOf(url: Expression): string | undefined {
  return loginIn(knownText(url));
}

/** Of a text that is joined from pieces, those that are known now. */
function knownText(expression: Expression): string {
  const value = peek(expression);
  if (typeof value === 'string') return value;
  const isLookUp = expression instanceof Call && /^(attribute|get_secret)$/.test(expression.name);
  return isLookUp ? '' : operandsOf(expression).map(knownText).join('');
}
