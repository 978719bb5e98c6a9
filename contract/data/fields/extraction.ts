import {
  escaped,
  neighboursAfter,
  neighboursBefore,
  patternAfter,
  patternBefore,
  piecesOf,
  type Neighbour,
} from './extraction-context.ts';
import { extracting, readyParts, type ReadyExtraction } from './extraction-ready.ts';
import { CODE, FIGURE } from './extraction-words.ts';

export { piecesOf } from './extraction-context.ts';
export { READY_EXTRACTIONS, takesExamples, type ReadyExtraction } from './extraction-ready.ts';

/** A text, and the part of it that is wanted. `to` is just past its end. */
export interface Example {
  text: string;
  from: number;
  to: number;
}

export const markedIn = ({ text, from, to }: Example): string => text.slice(from, to);

/** Adds a mark, without the spaces around it. It takes the place of an earlier mark in the same text. */
export function withExample(examples: Example[], example: Example): Example[] {
  const marked = markedIn(example);
  const from = example.to - marked.trimStart().length;
  const added = { text: example.text, from, to: from + marked.trim().length };
  if (!marked.trim()) return examples;
  const hasText = examples.some(({ text }) => text === added.text);
  return hasText ? examples.map((own) => (own.text === added.text ? added : own)) : [...examples, added];
}

const ANY_CASE = '(?i)';
const MOST_NEIGHBOURS = 6;

const written = (group: string, mark: string): string =>
  String.raw`(?:\d+|[1-9]\d{0,2}(?:[${group} ]\d{2,3})*[${group} ]\d{3})(?:[${mark}]\d+)?`;
/** What NUMBER can read. Digits after a leading zero are a code. */
const NUMBER = new RegExp(String.raw`^-?(?!0\d)(?:${written(',', '.')}|${written('.', ',')})$`);
const IS_CODE = new RegExp(`^${CODE}$`, 'i');

const ENDS = ',;|()，；（）。';
/** All that follows a label, as far as the next separator. */
const PHRASE = String.raw`[\p{L}\d][^${ENDS}]*`;
const CELL = '[^|]+';

const tidy = (text: string): string => text.replace(/[\t\n\f\r\p{Z}]+/gu, ' ').trim();

/** What REGEXEXTRACT gives. RE2 has fewer kinds of space than JavaScript, and spells flags and scripts differently. */
function found(pattern: string, text: string): string | undefined {
  const isAnyCase = pattern.startsWith(ANY_CASE);
  const spaces = String.raw`\t\n\f\r `;
  const source = pattern
    .slice(isAnyCase ? ANY_CASE.length : 0)
    .replace(/\\p\{Han\}|\\.|\[(?:\\.|[^\]])*\]/gs, (part) => {
      if (part.startsWith('[')) return part.replace(/\\./gs, (sign) => (sign === '\\s' ? spaces : sign));
      return { '\\s': `[${spaces}]`, '\\p{Han}': '\\p{sc=Han}' }[part] ?? part;
    });
  return new RegExp(source, isAnyCase ? 'iu' : 'u').exec(text)?.[1];
}

/** The same kinds of characters, in the same order. */
const outlineOf = (marked: string): string =>
  marked.replace(/([a-z]+)|(\d+(?:[.,]\d+)*)|(\p{sc=Han}+)|([\t\n\f\r ]+)|./gisu, (sign, ...kinds: unknown[]) => {
    const outlines = ['[A-Z]+', FIGURE, '\\p{Han}+', '\\s*'];
    return outlines.find((_, kind) => kinds[kind]) ?? (/\p{L}/u.test(sign) ? '\\p{L}' : escaped(sign));
  });

/** An example, with what the patterns for it are made of. */
interface Studied extends Example {
  /** Patterns for the marked part, the most general first. */
  shapes: string[];
  before: Neighbour[];
  after: Neighbour[];
  label: Neighbour | undefined;
  unit: Neighbour | undefined;
}

function studied(example: Example, isNumber: boolean): Studied {
  const { text, from, to } = example;
  const marked = markedIn(example);
  const [before, after] = [neighboursBefore(text, from, MOST_NEIGHBOURS), neighboursAfter(text, to, MOST_NEIGHBOURS)];
  const [label, unit] = [before[0], after[0]].map((one) => (one?.isTelling ? one : undefined));
  const figure = marked.includes(' ') ? String.raw`\d+(?: \d{3})*(?:[.,]\d+)?` : FIGURE;
  const isPhrase = label && new RegExp(`^\\s*([${ENDS}]|$)`).test(text.slice(to));
  const shapes = isNumber
    ? [marked.startsWith('-') ? `-?${figure}` : figure]
    : [...(IS_CODE.test(marked) ? [CODE] : []), ...(isPhrase ? [PHRASE] : []), outlineOf(marked)];
  return { ...example, shapes, before, after, label, unit };
}

/** With so many of the example's neighbours on each side. */
function amongNeighbours({ before, after }: Studied, shape: string, left: number, right: number): string {
  const start = before.slice(0, left).map((one) => patternBefore([one]));
  const end = after.slice(0, right).map((one) => patternAfter([one]));
  return `${start.reverse().join('')}(${shape})${end.join('')}`;
}

/** With the labels and units of all these examples. */
function byLabelsAndUnits(examples: Studied[], shape: string): string {
  const [labels, units] = [examples.flatMap(({ label }) => label ?? []), examples.flatMap(({ unit }) => unit ?? [])];
  // Where values may be negative, a hyphen after the label is left to them.
  const start = labels.length > 0 ? patternBefore(labels) + (shape.startsWith('-') ? '?' : '') : '';
  return `${start}(${shape})${units.length > 0 ? patternAfter(units) : ''}`;
}

/** Chinese declarations list a product's elements in a fixed order, between bars. */
function byPlace({ text, from, to }: Example, shape: string): string[] {
  const isCell = text.includes('|') && /(^|\|) *$/.test(text.slice(0, from)) && /^ *(\||$)/.test(text.slice(to));
  const place = text.slice(0, from).split('|').length - 1;
  return isCell && place < 100 ? [String.raw`^(?:[^|]*\|){${place}}\s*(${shape})\s*(?:\||$)`] : [];
}

/** What a person would write. A label or a unit is never given up: a miss is seen, and a wrong value is not. */
function plainPatterns(example: Studied, all: Studied[], isNumber: boolean): string[] {
  const { text, from, to, shapes, label, unit } = example;
  if (label ?? unit) {
    const alike = all.filter((other) => !other.label === !label && !other.unit === !unit);
    return shapes.flatMap((shape) => {
      const kin = alike.filter((other) => other.shapes.includes(shape));
      return [byLabelsAndUnits(kin, shape), byLabelsAndUnits([example], shape)];
    });
  }
  const [opening, closing] = [text.charAt(from - 1), text.charAt(to)];
  const isBracketed = ['()', '[]', '（）', '【】', '""', '“”'].includes(opening + closing);
  const isDistinct = !isNumber && /\d/.test(markedIn(example)) && piecesOf(markedIn(example)).length > 1;
  return shapes.flatMap((shape) => [
    ...byPlace(example, isNumber ? shape : CELL),
    ...(isDistinct ? [`\\b(${shape})`] : []),
    ...(isBracketed ? [`${escaped(opening)}(${shape})${escaped(closing)}`] : []),
    amongNeighbours(example, shape, 1, 1),
    amongNeighbours(example, shape, 1, 0),
    amongNeighbours(example, shape, 0, 1),
  ]);
}

/** With more and more of its neighbours. */
const widerPatterns = (example: Studied): string[] =>
  Array.from({ length: MOST_NEIGHBOURS }, (_, index) => index + 1).flatMap((count) =>
    example.shapes.flatMap((shape) => [
      amongNeighbours(example, shape, count, 1),
      amongNeighbours(example, shape, 1, count),
      amongNeighbours(example, shape, count, count),
    ]),
  );

/** Matches this one text, and so can contradict no other example. */
const exactPattern = ({ text, from, to }: Example): string =>
  `^${escaped(text.slice(0, from))}(${escaped(text.slice(from, to))})${escaped(text.slice(to))}$`;

interface Step {
  pattern: string;
  /** The examples that it does not match. */
  left: Studied[];
}

/** Nothing, unless the pattern gets `example` right and none of `open` wrong. */
function stepWith(body: string, example: Studied, open: Studied[]): Step[] {
  const pattern = ANY_CASE + body;
  const results = open.map((own) => ({ own, value: found(pattern, own.text) }));
  const left = results.flatMap(({ own, value }) => (value === undefined ? own : []));
  const isWrong = results.some(({ own, value }) => value !== undefined && tidy(value) !== tidy(markedIn(own)));
  return isWrong || left.includes(example) ? [] : [{ pattern, left }];
}

/** The plainest pattern that settles some of the open examples. */
function nextStep(first: Studied, open: Studied[], isNumber: boolean): Step {
  const plainSteps = (example: Studied, among: Studied[]): Step[] =>
    plainPatterns(example, among, isNumber).flatMap((body) => stepWith(body, example, among));
  for (const example of open) {
    const [best] = plainSteps(example, open).sort((a, b) => a.left.length - b.left.length);
    if (best) return best;
  }
  // An example that no plain pattern fits is the exception. Once it is out of the way, the others may stay plain.
  const exception = open.find((example) => plainSteps(example, [example]).length === 0) ?? first;
  for (const body of widerPatterns(exception)) {
    const [step] = stepWith(body, exception, open);
    if (step) return step;
  }
  return { pattern: exactPattern(exception), left: open.filter(({ text }) => text !== exception.text) };
}

/**
 * A formula that gives each example's marked part, and the like part of like texts. `source` is the text to read, as a
 * formula: `[description]`. The result is a number if all the marks are. Patterns with a label and a unit are tried
 * first, and those of `ready` last.
 */
export function learnFormula(examples: Example[], source: string, ready?: ReadyExtraction): string {
  const isNumber = ready !== 'model' && examples.every((example) => NUMBER.test(markedIn(example)));
  const clues = ({ label, unit }: Studied): number => (label ? 2 : 0) + (unit ? 1 : 0);
  let open = examples.map((example) => studied(example, isNumber)).sort((a, b) => clues(b) - clues(a));
  const parts: string[] = [];
  for (let [first] = open; first; [first] = open) {
    const { pattern, left } = nextStep(first, open, isNumber);
    const part = extracting(source, pattern);
    const mayHaveSpaces = [PHRASE, CELL].some((shape) => pattern.includes(shape));
    parts.push(isNumber ? `NUMBER(${part})` : mayHaveSpaces ? `TRIM(${part})` : part);
    open = left;
  }
  if (ready) parts.push(...readyParts(ready, source));
  return parts.length > 1 ? `COALESCE(\n  ${parts.join(',\n  ')}\n)` : parts.join('');
}
