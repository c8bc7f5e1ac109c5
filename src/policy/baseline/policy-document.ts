import type { Json, Level } from '../kit/index.js';
import { isList, isObject, type Field } from './field.js';
import { isWorld } from './ports.js';

/** An `Allow` statement of an AWS policy. */
export interface Grant {
  /** `Statement 2`, counted from one. */
  readonly label: string;
  /** In lower case, as AWS ignores theirs. */
  readonly actions: readonly string[];
  readonly hasNotAction: boolean;
  readonly isOnEverything: boolean;
  /** Whether its principal is anyone, or anyone but a few. */
  readonly isForAnyone: boolean;
  readonly federated: readonly string[];
  /** The keys, in lower case, of the conditions that narrow who may act or on what. */
  readonly limits: readonly string[];
  /** Advisory where a `Deny` in the same policy may take back part of it. */
  readonly level: Level;
}

interface Condition {
  readonly operator: string;
  readonly key: string;
  readonly values: readonly string[];
}

/** Any caller can meet a condition on one of these. */
const callersChoice =
  /^(?:aws:(?:securetransport|referer|useragent|currenttime|epochtime)|s3:(?:tlsversion|prefix|x-amz-.*))$/;

/** Reads policy text. An unknown policy grants nothing yet. */
export function grantsOf(policy: Field): Grant[] {
  const statements = listOf(memberOf(policy.parse(), 'Statement'));
  const level = statements.some(isNarrowingDenial) ? 'advisory' : 'mandatory';
  return statements.flatMap((statement, index) =>
    memberOf(statement, 'Effect') === 'Allow' ? [grantOf(statement, index, level)] : [],
  );
}

/** The grants that anyone at all can use. */
export function publicGrantsOf(policy: Field): Grant[] {
  return grantsOf(policy).filter(({ isForAnyone, limits }) => isForAnyone && limits.length === 0);
}

function grantOf(statement: Json, index: number, level: Level): Grant {
  const has = (key: string): boolean => memberOf(statement, key) !== null;
  const principal = memberOf(statement, 'Principal');
  const principals = textsOf(isObject(principal) ? memberOf(principal, 'AWS') : principal);
  return {
    label: `Statement ${index + 1}`,
    actions: textsOf(memberOf(statement, 'Action')).map((action) => action.toLowerCase()),
    hasNotAction: has('NotAction'),
    isOnEverything: has('NotResource') || textsOf(memberOf(statement, 'Resource')).includes('*'),
    isForAnyone: has('NotPrincipal') || principals.includes('*'),
    federated: textsOf(memberOf(principal, 'Federated')),
    limits: conditionsOf(statement)
      .filter(isLimit)
      .map(({ key }) => key),
    level,
  };
}

/** A negated condition keeps out a few and lets in the rest. */
function isLimit({ operator, key, values }: Condition): boolean {
  return !operator.includes('Not') && !callersChoice.test(key) && !values.some(isAnything(key));
}

function isAnything(key: string): (value: string) => boolean {
  return key === 'aws:sourceip' ? isWorld : (value) => value === '*';
}

/** The usual denial of plain HTTP keeps nobody out. */
function isNarrowingDenial(statement: Json): boolean {
  if (memberOf(statement, 'Effect') !== 'Deny') return false;
  const conditions = conditionsOf(statement);
  return conditions.length === 0 || conditions.some(({ key }) => !callersChoice.test(key));
}

function conditionsOf(statement: Json): Condition[] {
  return entriesOf(memberOf(statement, 'Condition')).flatMap(([operator, tests]) =>
    entriesOf(tests).map(([key, values]) => ({
      operator,
      key: key.toLowerCase(),
      values: textsOf(values),
    })),
  );
}

function memberOf(value: Json, key: string): Json {
  return isObject(value) ? (value[key] ?? null) : null;
}

function entriesOf(value: Json): [string, Json][] {
  return isObject(value) ? Object.entries(value) : [];
}

/** Wherever the grammar has a list, one item may stand alone. */
function listOf(value: Json): readonly Json[] {
  return isList(value) ? value : [value];
}

function textsOf(value: Json): string[] {
  return listOf(value).filter((item) => typeof item === 'string');
}
