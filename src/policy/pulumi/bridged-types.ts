import type { Shape } from '../../model/shape.js';
import { camelCase, layoutOf, withExceptions, type Layout } from './layout.js';
import { parseLayout } from './notation.js';
import { exceptionTable } from './tables/exceptions.js';
import { outlineTable } from './tables/outlines.js';
import { tokenTable } from './tables/tokens.js';

export interface BridgedType {
  readonly token: string;
  readonly layout: Layout;
}

/** The Terraform types that have a counterpart in one of Pulumi's providers. */
export class BridgedTypes {
  readonly #tokens = new Map(rowsOf(tokenTable).flatMap(tokensOf));
  readonly #outlines = new Map(rowsOf(outlineTable));
  readonly #exceptions = new Map(rowsOf(exceptionTable));
  readonly #layouts = new Map<Shape | string, Layout>();

  /** Undefined when the token is not known, or when there is neither a schema nor an outline. */
  find(type: string, shape: Shape | undefined): BridgedType | undefined {
    const token = this.#tokens.get(type);
    if (token === undefined) return undefined;
    const layout = this.#layouts.get(shape ?? type) ?? this.#layoutOf(type, shape);
    if (!layout) return undefined;
    this.#layouts.set(shape ?? type, layout);
    return { token, layout };
  }

  #layoutOf(type: string, shape: Shape | undefined): Layout | undefined {
    const outline = this.#outlines.get(type);
    if (!shape?.fields) return outline === undefined ? undefined : parseLayout(outline);
    const exceptions = parseLayout(outline ?? this.#exceptions.get(type) ?? '');
    return withExceptions(layoutOf(shape.fields), exceptions);
  }
}

/** Each row's first word, and the rest. An indented line continues a row. */
function rowsOf(table: string): [string, string][] {
  const rows = table.trim().split(/\n(?! )/);
  return rows.map((row) => {
    const [head = '', ...rest] = row.split(/\s+/);
    return [head, rest.join(' ')];
  });
}

function tokensOf([module, row]: [string, string]): [string, string][] {
  const [pattern = '', ...words] = row.split(' ');
  return words.map((word) => {
    const [stem = '', given] = word.split('=');
    const name = given ?? camelCase(stem.charAt(0).toUpperCase() + stem.slice(1));
    const file = name.charAt(0).toLowerCase() + name.slice(1);
    const ending = name.includes(':') ? name : `${file}:${name}`;
    return [pattern.replace('*', stem), `${module}/${ending}`];
  });
}
