import { fieldInFormula, FUNCTION_NAMES, type FunctionName } from '../../../../contract/trade/formulas.ts';
import type { Completion } from '../../../ui/code/index.ts';

/** What the caret stands in. */
export interface Spot {
  kind: 'field' | 'word' | 'text';
  /** The part of a name before the caret. */
  typed: string;
  /** What a completion replaces. */
  from: number;
  to: number;
  /** The innermost function around it, and which of its arguments. */
  call: { name: FunctionName; argument: number } | undefined;
}

/** A text or a field may still lack its end. */
const TOKENS = /"(?:[^"]|"")*("?)|\[(?:[^\]]|\]\])*(\]?)|[\p{L}\p{N}_]+(?:\s*\()?|\S/gu;

export function spotAt(formula: string, caret: number): Spot {
  const tokens = [...formula.slice(0, caret).matchAll(TOKENS)];
  const open: { name: string; argument: number }[] = [];
  for (const [token] of tokens) {
    const inner = open.at(-1);
    if (/^[^"[]*\($/.test(token)) open.push({ name: token.slice(0, -1).trim().toUpperCase(), argument: 0 });
    else if (token === ')') open.pop();
    else if (token === ',' && inner) inner.argument++;
  }
  const call = open
    .flatMap(({ name, argument }) =>
      FUNCTION_NAMES.filter((own) => own === name).map((own) => ({ name: own, argument })),
    )
    .at(-1);

  const last = tokens.findLast(({ 0: token, index }) => index + token.length === caret);
  const reaching = (rest: RegExp): number => caret + (rest.exec(formula.slice(caret))?.[0].length ?? 0);
  if (last?.[1] === '') return { kind: 'text', typed: '', from: caret, to: caret, call };
  if (last?.[2] === '')
    return { kind: 'field', typed: last[0].slice(1), from: last.index, to: reaching(/^[^[\]"]*\]/), call };
  const typed = last && /^\p{L}[\p{L}\p{N}_]*$/u.test(last[0]) ? last[0] : '';
  return { kind: 'word', typed, from: caret - typed.length, to: typed ? reaching(/^\w*\(?/) : caret, call };
}

export interface Nameable {
  name: string;
  /** It is found by this too. */
  label: string;
  detail: string;
}

/** Names that begin with what was typed come before those that only contain it. */
export function completionsAt({ kind, typed }: Spot, fields: Nameable[], functions: Nameable[]): Completion[] {
  if (kind === 'text') return [];
  const all = [
    ...(kind === 'word' ? functions.map((own) => ({ ...own, text: `${own.name}(` })) : []),
    ...fields.map((own) => ({ ...own, text: fieldInFormula(own.name) })),
  ];
  const placeIn = (name: string): number => name.toLowerCase().indexOf(typed.toLowerCase());
  const first = all.filter(({ name, label }) => placeIn(name) === 0 || placeIn(label) === 0);
  const others = all.filter((own) => !first.includes(own) && (placeIn(own.name) > 0 || placeIn(own.label) > 0));
  return [...first, ...others].map(({ text, detail }) => ({ text, detail }));
}
