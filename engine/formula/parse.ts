import { FORMULA_LIMITS } from '../../contract/trade/formulas.ts';
import { mistake, type Span } from './mistake.ts';

/** An operator is a call too, named by its sign. */
export type Node = Span &
  (
    | { kind: 'number'; value: number }
    | { kind: 'text'; value: string }
    | { kind: 'field'; name: string }
    | { kind: 'call'; name: string; nameSpan: Span; args: Node[] }
  );

interface Token extends Span {
  kind: 'number' | 'text' | 'field' | 'word' | 'sign' | 'end';
  text: string;
}

const FORMS = {
  number: /(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/iy,
  text: /"([^"]|"")*"(?!")/y,
  field: /\[([^\]]|\]\])*\](?!\])/y,
  word: /[\p{L}_][\p{L}\p{N}_]*/uy,
  sign: /<>|<=|>=|[-+*/&=<>(),]/y,
};
const KINDS = ['number', 'text', 'field', 'word', 'sign'] as const;

/** Weakest first. */
const OPERATORS = [['=', '<>', '<', '<=', '>', '>='], ['&'], ['+', '-'], ['*', '/']];

function tokenAt(formula: string, from: number): Token {
  for (const kind of KINDS) {
    FORMS[kind].lastIndex = from;
    const [text] = FORMS[kind].exec(formula) ?? [];
    if (text) return { kind, text, from, to: from + text.length };
  }
  const sign = String.fromCodePoint(formula.codePointAt(from) ?? 0);
  const closing = { '"': '"', '[': ']' }[sign];
  if (closing) throw mistake({ from, to: formula.length }, 'formulaLacks', { sign: closing });
  throw mistake({ from, to: from + sign.length }, 'formulaUnexpected', { text: sign });
}

function tokensOf(formula: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < formula.length;)
    at = /\s/.test(formula.charAt(at)) ? at + 1 : (tokens[tokens.push(tokenAt(formula, at)) - 1]?.to ?? Infinity);
  return tokens;
}

class Parser {
  readonly #tokens: Token[];
  readonly #end: Token;
  #at = 0;
  #depth = 0;

  constructor(formula: string) {
    this.#tokens = tokensOf(formula);
    this.#end = { kind: 'end', text: '', from: formula.length, to: formula.length };
  }

  whole(): Node {
    // Spreadsheets begin a formula with it.
    this.#take('=');
    const node = this.#expression();
    if (this.#next.kind !== 'end') throw this.#unexpected();
    return node;
  }

  get #next(): Token {
    return this.#tokens[this.#at] ?? this.#end;
  }

  #take(...signs: string[]): Token | undefined {
    return this.#next.kind === 'sign' && signs.includes(this.#next.text) ? this.#tokens[this.#at++] : undefined;
  }

  #unexpected(): Error {
    const token = this.#next;
    return mistake(token, token.kind === 'end' ? 'formulaUnfinished' : 'formulaUnexpected', { text: token.text });
  }

  #close(): Token {
    const closing = this.#take(')');
    if (closing) return closing;
    throw this.#next.kind === 'end' ? mistake(this.#end, 'formulaLacks', { sign: ')' }) : this.#unexpected();
  }

  #expression(level = 0): Node {
    const signs = OPERATORS[level];
    if (!signs) return this.#operand();
    let left = this.#expression(level + 1);
    for (let sign = this.#take(...signs); sign; sign = this.#take(...signs)) {
      const right = this.#expression(level + 1);
      left = { kind: 'call', name: sign.text, nameSpan: sign, args: [left, right], from: left.from, to: right.to };
    }
    return left;
  }

  #operand(): Node {
    if (++this.#depth > FORMULA_LIMITS.depth)
      throw mistake(this.#next, 'formulaTooDeep', { limit: FORMULA_LIMITS.depth });
    const node = this.#signed() ?? this.#bracketed() ?? this.#single();
    this.#depth--;
    return node;
  }

  #signed(): Node | undefined {
    const sign = this.#take('-', '+');
    if (!sign) return undefined;
    const args = [{ ...sign, kind: 'number', value: 0 } as const, this.#operand()];
    return { kind: 'call', name: sign.text, nameSpan: sign, args, from: sign.from, to: args[1]?.to ?? sign.to };
  }

  #bracketed(): Node | undefined {
    const opening = this.#take('(');
    return opening && { ...this.#expression(), from: opening.from, to: this.#close().to };
  }

  #single(): Node {
    const { kind, text, from, to } = this.#next;
    if (kind === 'sign' || kind === 'end' || (kind === 'number' && !Number.isFinite(Number(text))))
      throw this.#unexpected();
    this.#at++;
    if (kind === 'number') return { kind, value: Number(text), from, to };
    if (kind === 'text') return { kind, value: text.slice(1, -1).replaceAll('""', '"'), from, to };
    if (kind === 'field') return { kind, name: text.slice(1, -1).replaceAll(']]', ']'), from, to };

    const call = { kind: 'call', name: text.toUpperCase(), nameSpan: { from, to }, from } as const;
    if (!this.#take('(')) {
      if (call.name === 'TRUE' || call.name === 'FALSE') return { ...call, args: [], to };
      throw mistake({ from, to }, 'formulaBareWord', { text });
    }
    const args: Node[] = [];
    if (this.#next.text !== ')')
      do args.push(this.#expression());
      while (this.#take(','));
    return { ...call, args, to: this.#close().to };
  }
}

export function parseFormula(formula: string): Node {
  const limit = FORMULA_LIMITS.length;
  if (formula.length > limit) throw mistake({ from: limit, to: formula.length }, 'formulaTooLong', { limit });
  return new Parser(formula).whole();
}

export function nodesIn(node: Node): Node[] {
  return node.kind === 'call' ? [node, ...node.args.flatMap(nodesIn)] : [node];
}
