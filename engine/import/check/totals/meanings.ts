import { AppError } from '../../../../contract/catalogue.ts';
import { countryName } from '../../../../contract/trade/labels.ts';
import { textLiteral } from '../../../duckdb/index.ts';
import { answer, ask, meaningOf } from '../../detect/questions.ts';
import { rowsAt } from '../../rows/examples.ts';
import { resolveCountry } from '../../values/countries.ts';
import type { Statistics } from '../statistics.ts';
import type { Doubt } from './judge.ts';
import type { Item } from './proofs.ts';
import type { Names } from './series.ts';

const MAX_ASKED_APART = 3;
const HOLDS = 'holds:';

/** What the user has said of a name overrules its words. */
export function withMeanings({ plan }: Statistics, field: string, items: Item[]): Item[] {
  return items.map((item): Item => {
    const meaning = meaningOf(plan, field, item.label);
    if (meaning?.startsWith(HOLDS)) {
      const held = meaning
        .slice(HOLDS.length)
        .split('+')
        .map((name) => items.find(({ label }) => label === name || label === resolveCountry(name)));
      if (held.includes(undefined) && meaning !== plan.remembered.means?.[`${field}:${item.label}`])
        throw new AppError('optionUnused', {
          option: `means ${field}:${item.label}=${meaning}`,
          file: plan.table.file.name,
        });
      return { ...item, kind: 'group', holds: ({ key }) => held.some((each) => each?.key === key), says: undefined };
    }
    if (meaning && !['total', 'group', 'area'].includes(meaning) && !resolveCountry(meaning))
      throw new AppError('badConstant', { field, value: meaning, expected: 'total, group, area, holds:A+B' });
    return meaning === 'total'
      ? { ...item, kind: 'world' }
      : meaning === 'area'
        ? { ...item, kind: 'single', says: undefined }
        : item;
  });
}

export async function askAboutNames(statistics: Statistics, names: Names, doubts: Doubt[], all: Item[]): Promise<void> {
  const { scratch, plan } = statistics;
  const { field } = names;
  const rowsOfItems = (items: Item[]) =>
    rowsAt(
      scratch,
      plan,
      `SELECT min(line) FROM ${names.rows} WHERE amount > 0 AND ${names.key} IN (${items.map(({ key }) => textLiteral(key)).join(', ')}) GROUP BY ${names.key}`,
    );
  const asking = {
    kind: 'means',
    field: field === 'partner' || field === 'reporter' || field === 'product' ? field : null,
  } as const;
  const meaning = (name: string, what: string) => ({ means: { [`${field}:${name}`]: what } });
  if (doubts.length > MAX_ASKED_APART) {
    const examples = doubts.slice(0, 30).map(({ item }) => item.label);
    const answers = [
      answer('answerAllGroups', {}, meaning('*', 'group')),
      answer('answerAllAreas', {}, meaning('*', 'area')),
    ];
    const areGroups = doubts.filter(({ likely }) => likely !== 'area').length >= doubts.length / 2;
    const rows = await rowsOfItems(doubts.slice(0, 8).map(({ item }) => item));
    ask(
      plan,
      'whatAreNames',
      { names: examples.join('; '), count: doubts.length },
      { ...asking, examples, rows, answers: areGroups ? answers : answers.toReversed() },
    );
    return;
  }
  for (const { item, members, likely } of doubts) {
    const below = all.slice(all.indexOf(item) + 1);
    const end = below.findIndex(
      (each, at) =>
        !members.includes(each) ||
        each.kind === 'suspect' ||
        below.slice(0, at + 1).reduce((sum, { sum: own }) => sum + own, 0) > item.sum,
    );
    const held = (end < 0 ? below : below.slice(0, end)).map(({ label }) => label);
    // Where the list of members ends is not known either.
    const runs = [0, 1, 2].filter((fewer) => fewer < held.length).map((fewer) => held.slice(0, held.length - fewer));
    const mayHold = held.length > 0 && held.length <= 30 && item.kind === 'suspect';
    const kinds = {
      total: likely === 'total' ? [answer('answerTotal', {}, meaning(item.label, 'total'))] : [],
      group: [
        ...(mayHold ? runs : []).map((run) =>
          answer(
            'answerHolds',
            { names: run.map((key) => countryName(key, 'en')).join(', ') },
            meaning(item.label, HOLDS + run.join('+')),
          ),
        ),
        answer('answerGroup', {}, meaning(item.label, 'group')),
      ],
      area: [answer('answerArea', {}, meaning(item.label, 'area'))],
    };
    const answers = [...new Set([likely, 'total', 'group', 'area'] as const)].flatMap((kind) => kinds[kind]);
    const rows = await rowsOfItems([item, ...members.toSorted((a, b) => b.sum - a.sum).slice(0, 4)]);
    ask(
      plan,
      item.kind === 'named' ? 'nameMayBeSum' : 'whatIsName',
      { name: item.label },
      { ...asking, examples: [item.label], rows, answers },
    );
  }
}
