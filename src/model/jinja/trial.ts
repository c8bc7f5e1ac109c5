import { mapChildren, mapMembers, Secret, Unknown, type Value, type ValueMap } from '../value.js';
import { isKnown, reveal } from '../secret.js';
import {
  derivedFrom,
  marksIn,
  marksRead,
  namesInLoop,
  secretMark,
  unknownMark,
  valuesOf,
  type Names,
} from './marks.js';
import { piecesOf, withCode, type Piece } from './tags.js';

/** A template that can be rendered without some of its variables. Its lines keep their numbers. */
export interface Trial {
  /** It prints a mark wherever the original would print something that rests on one. */
  readonly template: string;
  readonly variables: ValueMap;
  /** The blocks that were left out, because a marked value decides whether or how often they run. */
  readonly omitted: readonly { readonly source: string; readonly line: number }[];
}

/** Marks take the place of unknowns, and of secrets too unless those are to be `kept`. */
export function trialOf(template: string, given: ValueMap, secrets: 'kept' | 'marked'): Trial {
  const mask = (value: Value): Value => {
    if (value instanceof Unknown) return unknownMark;
    if (!(value instanceof Secret)) return mapChildren(value, mask);
    if (secrets === 'marked') return secretMark;
    return isKnown(value) ? value : unknownMark;
  };
  const variables = mapMembers(given, mask);
  const rewriter = new Rewriter(reveal(variables).value);
  for (const piece of piecesOf(template)) rewriter.add(piece);
  return { template: rewriter.text, variables, omitted: rewriter.omitted };
}

interface Block {
  /** Where it starts, in the rewritten text and in the original. */
  readonly start: number;
  readonly sourceStart: number;
  outerNames: Names;
  /** The marks that decide how it runs. */
  marks: string;
}

const blockStart = /^\s*(?:(?:if|for|with|call|filter|macro|block|autoescape)\b|set\b[^=]*$)/;
const assignment = /^\s*set\s+([^=]*)=([^]*)$/;

class Rewriter {
  text = '';
  readonly omitted: { source: string; line: number }[] = [];
  #source = '';
  #names: Names;
  readonly #blocks: Block[] = [];

  constructor(variables: ValueMap) {
    this.#names = new Map(Object.entries(variables).map(([name, value]) => [name, [value]]));
  }

  add(piece: Piece): void {
    const { kind, code, source } = piece;
    if (kind === 'statement' && blockStart.test(code)) this.#open(code);
    this.#source += source;
    if (kind === 'text') this.text += source;
    else if (kind === 'output') this.text += this.#output(piece);
    else this.#statement(piece);
  }

  #output(piece: Piece): string {
    const marks = valuesOf(piece.code, this.#names) ? '' : marksRead(piece.code, this.#names);
    return marks ? withCode(piece, `'${marks}'${lineBreaksIn(piece.code)}`) : piece.source;
  }

  #open(code: string): void {
    const inner = namesInLoop(code, this.#names);
    this.#blocks.push({
      start: this.text.length,
      sourceStart: this.#source.length,
      outerNames: this.#names,
      marks: inner ? '' : marksRead(code, this.#names),
    });
    this.#names = inner ?? this.#names;
  }

  #statement(piece: Piece): void {
    const { code } = piece;
    const [, targets, value = ''] = assignment.exec(code) ?? [];
    const enclosing = this.#blocks.map((block) => block.marks);
    const marks =
      targets === undefined ? '' : marksIn([marksRead(value, this.#names), ...enclosing]);
    if (marks) this.#derive(targets ?? '', marks);
    this.text += marks ? withCode(piece, `set _ = 0${lineBreaksIn(code)}`) : piece.source;

    const block = this.#blocks.at(-1);
    if (block && /^\s*elif\b/.test(code)) block.marks += marksRead(code, this.#names);
    if (block && /^\s*end/.test(code)) this.#close(block);
  }

  /** An assignment to a namespace outlives its block, so the enclosing ones learn of it too. */
  #derive(targets: string, marks: string): void {
    const derived = targets
      .split(',')
      .map((target) => [/\w+/.exec(target)?.[0] ?? '', [derivedFrom(marks)]] as const);
    this.#names = new Map([...this.#names, ...derived]);
    for (const block of this.#blocks) block.outerNames = new Map([...block.outerNames, ...derived]);
  }

  /** A block in the middle of a line is a part of one value. Any other may hold structure. */
  #close({ start, sourceStart, outerNames, marks }: Block): void {
    this.#blocks.pop();
    this.#names = outerNames;
    const source = this.#source.slice(sourceStart);
    const before = this.text.slice(0, start);
    const captured = /^..[-+]?\s*set\s+(\w+)/.exec(source)?.[1];
    const printed = captured && marksRead(source, outerNames);
    if (captured && printed) this.#derive(captured, printed);
    if (!marks) return;
    const isInline =
      !source.includes('\n') && before.slice(before.lastIndexOf('\n') + 1).trim() !== '';
    this.text = before + (isInline ? marksIn(marks) : lineBreaksIn(source));
    if (!isInline) this.omitted.push({ source, line: lineBreaksIn(before).length + 1 });
  }
}

function lineBreaksIn(text: string): string {
  return text.replace(/[^\n]/g, '');
}
