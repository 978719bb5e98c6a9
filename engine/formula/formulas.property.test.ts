import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { readerOf, storeRecords } from '../../server/testing/records.ts';
import { testWorkspace } from '../../server/testing/workspace.ts';
import { Catalogue } from '../fields/index.ts';
import { readRecords, runQuery } from '../query/index.ts';

const SEED = Number(process.env.PROPERTY_SEED ?? 17);
const AT_ONCE = 20;

const one = (...values) => fc.constantFrom(...values);
// Quarters are exact in binary, so both sides round and compare the same numbers.
const amount = fc.option(
  fc.integer({ min: -8, max: 400 }).map((quarters) => quarters / 4),
  { freq: 6 },
);
const record = fc.record({
  partner: one('US', 'DE', 'JP', null),
  description: one(
    'Steel box (QTY:600 PCS)',
    ' two  words ',
    `it's "12,500" x`,
    '不锈钢 QTY 48PCS',
    '7',
    '1.200,5',
    null,
  ),
  product: one('Box', 'BOX', 'Pan', null),
  valueUsd: amount,
  weightKg: amount,
});

/** A formula with its meaning in plain TypeScript. Empty is `null`. */
const node = (text, of) => ({ text, of });
const strict = (write, work) => (args) =>
  node(write(...args.map(({ text }) => text)), (row) => {
    const values = args.map(({ of }) => of(row));
    return values.includes(null) ? null : work(...values);
  });
const infix = (sign, work) => strict((a, b) => `(${a} ${sign} ${b})`, work);
const call = (name, work) => strict((...args) => `${name}(${args.join(', ')})`, work);
const lenient = (name, work) => (args) =>
  node(`${name}(${args.map(({ text }) => text).join(', ')})`, (row) => work(...args.map(({ of }) => of(row))));
const constant = (text, value) => node(text, () => value);

const orEmpty = (text) => text || null;
const asNumber = (text) => {
  const typed = text.trim();
  if (/^-?(\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?$/.test(typed)) return Number(typed.replaceAll(',', ''));
  return /^-?(\d+|[1-9]\d{0,2}(\.\d{2,3})*\.\d{3}),\d*$|^,\d+$/.test(typed) || /^\.\d+$/.test(typed)
    ? Number(typed.startsWith('.') ? typed : typed.replaceAll('.', '').replace(',', '.'))
    : null;
};
const COMPARISONS = {
  '=': (a, b) => a === b,
  '<>': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};
const PATTERNS = ['QTY:? ?(\\d+) ?PCS', '\\d[\\d,]*', '(?:[A-Z])([a-z]+)', '[(]\\w+'];

const { number, text, truth } = fc.letrec((tie) => {
  const of = (...kinds) => fc.tuple(...kinds.map((kind) => (typeof kind === 'string' ? tie(kind) : kind)));
  const oneOf = (...choices) => fc.oneof({ maxDepth: 4, depthIdentifier: 'formula' }, ...choices);
  const chosen = (kind) => [
    of('truth', kind, kind).map(lenient('IF', (test, yes, no) => (test ? yes : no))),
    of('truth', kind).map(lenient('if', (test, yes) => (test ? yes : null))),
    of(kind, kind).map(lenient('COALESCE', (a, b) => a ?? b)),
  ];
  const count = one(0, 1, 3, 40).map((value) => constant(String(value), value));
  return {
    number: oneOf(
      fc.oneof(
        one(0, 1, 2.5, 100).map((value) => constant(String(value), value)),
        one('valueUsd', 'weightKg').map((name) => node(`NUMBER([${name}])`, (row) => row[name])),
      ),
      of('number', 'number').map(infix('+', (a, b) => a + b)),
      of('number', 'number').map(infix('-', (a, b) => a - b)),
      of('number', 'number').map(infix('*', (a, b) => a * b)),
      of('number', 'number').map(infix('/', (a, b) => (b === 0 ? null : a / b))),
      of('number', 'number', 'number').map(
        strict(
          (a, b, c) => `(${a} - ${b} * -${c})`,
          (a, b, c) => a + b * c,
        ),
      ),
      of('number').map(call('ROUND', (a) => Math.sign(a) * Math.round(Math.abs(a)))),
      of('number').map(call('ABS', Math.abs)),
      of('text').map(call('LEN', (value) => Array.from(value).length)),
      of('text').map(call('NUMBER', asNumber)),
      ...chosen('number'),
    ),
    text: oneOf(
      fc.oneof(
        one('box', `'; --`, 'a "b"', '5').map((value) => constant(`"${value.replaceAll('"', '""')}"`, value)),
        one('description', 'product', 'partner').map((name) => node(`[${name}]`, (row) => row[name])),
      ),
      of('text', 'text').map(infix('&', (a, b) => a + b)),
      of('text', count).map(infix('&', (a, b) => a + b)),
      of('text').map(call('UPPER', (value) => value.toUpperCase())),
      of('text').map(call('TRIM', (value) => orEmpty(value.trim().replace(/ +/g, ' ')))),
      of('text', count).map(call('LEFT', (value, length) => orEmpty(value.slice(0, length)))),
      of('text', count).map(call('RIGHT', (value, length) => orEmpty(value.slice(Math.max(0, value.length - length))))),
      of('text', count, count).map(
        call('MID', (value, start, length) => (start < 1 ? null : orEmpty(value.substr(start - 1, length)))),
      ),
      of(
        'text',
        one(...PATTERNS).map((pattern) => constant(`"${pattern}"`, pattern)),
      ).map(call('REGEXEXTRACT', (value, pattern) => new RegExp(pattern).exec(value)?.at(-1) ?? null)),
      ...chosen('text'),
    ),
    truth: oneOf(
      one(
        constant('TRUE', true),
        constant('FALSE', false),
        node('([product] = "")', (row) => row.product === null),
      ),
      fc
        .tuple(one(...Object.keys(COMPARISONS)), of('number', 'number'))
        .map(([sign, args]) => infix(sign, COMPARISONS[sign])(args)),
      of('text', 'text').map(infix('=', (a, b) => a.toLowerCase() === b.toLowerCase())),
      of('text', 'text').map(call('CONTAINS', (a, b) => a.toLowerCase().includes(b.toLowerCase()))),
      of('truth').map(call('NOT', (value) => !value)),
      of('number').map(lenient('ISBLANK', (value) => value === null)),
      of('truth', 'truth').map(
        lenient('AND', (...both) => (both.includes(false) ? false : both.includes(null) ? null : true)),
      ),
      of('truth', 'truth').map(
        lenient('OR', (...both) => (both.includes(true) ? true : both.includes(null) ? null : false)),
      ),
    ),
  };
});

const shown = (value) =>
  typeof value === 'boolean'
    ? String(value).toUpperCase()
    : typeof value === 'number'
      ? Number(value.toPrecision(9)) + 0
      : value;

async function withRecords() {
  const workspace = await testWorkspace();
  const rows = await fc.sample(record, { seed: SEED, numRuns: 40 });
  await storeRecords(workspace, rows);
  const reader = await readerOf(workspace);
  const readerWith = (formulas, use) => {
    const own = formulas.map((formula, place) => ({
      name: `f${place}`,
      formerNames: [],
      definition: { kind: 'formula', formula },
    }));
    return new Catalogue(reader, [], own).readerWith(own.map(({ name }) => [`[${name}]`, use]));
  };
  return { rows, readerWith };
}

const batches = async (arbitrary, count) =>
  fc.sample(fc.array(arbitrary, { minLength: AT_ONCE, maxLength: AT_ONCE }), { seed: SEED, numRuns: count / AT_ONCE });

it('gives each record the value that plain TypeScript does, for 300 random formulas', async () => {
  const { rows, readerWith } = await withRecords();
  for (const formulas of await batches(fc.oneof(number, text, truth), 300)) {
    const reader = readerWith(
      formulas.map((formula) => formula.text),
      'value',
    );
    const page = await readRecords(reader, { filter: {}, sort: [], locale: 'en', offset: 0, limit: 100 });
    const found = page.rows.sort((a, b) => a.id - b.id);
    formulas.forEach((formula, place) =>
      expect(
        found.map(({ fields }) => shown(fields[`[f${place}]`])),
        formula.text,
      ).toEqual(rows.map((row) => shown(formula.of(row)))),
    );
  }
});

it('works a measure out for each group, the others and the total, over the records that have all its parts', async () => {
  const { rows, readerWith } = await withRecords();
  const sum = (some, of) => some.reduce((total, row) => total + of(row), 0);
  const money = (some) => sum(some, ({ valueUsd }) => Math.max(0, valueUsd));
  for (const pairs of await batches(fc.tuple(number, number), 60)) {
    const formulas = pairs.map(([above, below]) => `SUM(${above.text}) / (1 + SUM(ABS(${below.text})))`);
    const measures = formulas.map((_, place) => `[f${place}]`);
    const result = await runQuery(readerWith(formulas, 'figure'), {
      by: ['partner'],
      top: 2,
      measures,
      sort: { by: '[f0]', direction: 'desc' },
    });
    const listed = result.rows.map(({ keys }) => keys[0]);
    const groups = [
      ...result.rows.map(({ keys, figures }) => [figures, rows.filter(({ partner }) => partner === keys[0])]),
      [result.others, rows.filter(({ partner }) => !listed.includes(partner))],
      [result.total, rows],
    ];
    const expected = ([above, below], some) => {
      const counted = some.filter((row) => above.of(row) !== null && below.of(row) !== null);
      const value =
        counted.length > 0 ? sum(counted, above.of) / (1 + sum(counted, (row) => Math.abs(below.of(row)))) : null;
      return { value, coverage: money(counted) / money(some) };
    };
    for (const [figures, some] of groups)
      pairs.forEach((pair, place) => {
        const { value, coverage } = expected(pair, some);
        const close = (figure) =>
          figure === null ? null : expect.closeTo(figure, 6 - Math.ceil(Math.log10(Math.abs(figure) + 1)));
        expect(figures.measures[measures[place]], formulas[place]).toEqual({
          value: close(value),
          coverage: close(coverage),
        });
      });
    const ranked = [...Map.groupBy(rows, ({ partner }) => partner).values()].map(
      (some) => expected(pairs[0], some).value ?? -Infinity,
    );
    expect(result.rows.map(({ figures }) => shown(figures.measures['[f0]'].value ?? -Infinity))).toEqual(
      ranked
        .sort((a, b) => b - a)
        .slice(0, 2)
        .map(shown),
    );
  }
});
