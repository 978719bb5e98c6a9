import type { FileOptions } from '../../../../contract/data/imports/index.ts';
import { itemAt, Random } from '../../../sample/random.ts';
import { shuffled } from './draws.ts';
import { goodsKeys, partnerKeys, type Key } from './keys.ts';
import { ENGLISH, LANGUAGES, type Language } from './languages.ts';
import { drawManner, type Manner } from './manner.ts';
import { tableRows, type Axis, type Position, type Table } from './table.ts';
import { drawTrade, RESIDUAL, type Fact, type Measure, type Trade } from './trade.ts';
import { drawUnits, published, type Units } from './units.ts';

export interface Amounts {
  value: number;
  weightKg: number | null;
}

export interface Truth extends Amounts {
  currency: string;
  from: string;
  to: string;
  countries: Record<string, Amounts>;
}

export interface Publication {
  text: string;
  options: FileOptions;
  truth: Truth;
  /** For whoever looks into a result. */
  manner: Manner & { language: string; traits: string[] };
}

interface Publisher {
  random: Random;
  trade: Trade;
  language: Language;
  manner: Manner;
  units: Units;
}

const keysOf = <T extends string>(members: T[], label: (member: T) => string): Key[] =>
  members.map((member) => ({ label: label(member), members: [member] }));

function truthOf({ trade, units }: Publisher): Truth {
  const sum = (facts: Fact[], measure: Measure): number =>
    facts.reduce((total, fact) => total + published(units, measure, fact[measure]) * units.scales[measure], 0);
  const amounts = (facts: Fact[]): Amounts => ({
    value: sum(facts, 'value'),
    weightKg: trade.measures.includes('weight') ? sum(facts, 'weight') : null,
  });
  const countries = trade.partners
    .filter((partner) => partner !== RESIDUAL)
    .map((country) => [country, amounts(trade.facts.filter(({ partner }) => partner === country))] as const);
  return {
    ...amounts(trade.facts),
    currency: trade.currency,
    from: itemAt(trade.periods, 0),
    to: itemAt(trade.periods, trade.periods.length - 1),
    countries: Object.fromEntries(countries),
  };
}

const measureAt = ({ measure }: Position): Measure => (measure?.members[0] === 'weight' ? 'weight' : 'value');

/** Sums are rounded after adding, so they may miss their rounded parts by a little. */
function cellWriter({ random, trade, language, manner, units }: Publisher): Table['cell'] {
  const nothing = random.pick(['', '-', '0']);
  const flag = random.pick([' p', ' e', '*', ' (r)']);
  const [value, weight] = (['value', 'weight'] as const).map(
    (measure) =>
      new Intl.NumberFormat(language.locale, {
        minimumFractionDigits: units.decimals[measure],
        useGrouping: manner.groupedDigits && 'always',
      }),
  ) as [Intl.NumberFormat, Intl.NumberFormat];
  return (position) => {
    const measure = measureAt(position);
    const amount = trade.facts
      .filter((fact) =>
        (['partner', 'goods', 'flow', 'period'] as const).every(
          (name) => position[name]?.members.includes(fact[name]) ?? true,
        ),
      )
      .reduce((total, fact) => total + fact[measure], 0);
    if (amount === 0) return nothing;
    const text = { value, weight }[measure].format(published(units, measure, amount));
    const isLatest = position.period?.label === trade.periods.at(-1);
    return manner.flags && isLatest ? text + flag : text;
  };
}

function tableOf(publisher: Publisher, listed: Axis[]): Table {
  const { random, trade, language, manner, units } = publisher;
  const measureLabel = (measure: Measure): string => {
    if (manner.unit !== 'label' && manner.unit !== 'split') return language[measure];
    const unit = manner.unit === 'split' && measure === 'value' ? units.currency : units.texts[measure];
    return `${language[measure]} (${unit})`;
  };
  const periods = keysOf(trade.periods, (period) => period);
  if (manner.sumOfPeriods) periods.push({ label: language.total, members: trade.periods });
  const flows = keysOf(trade.flows, (flow) =>
    manner.numberedFlows ? { import: '1', export: '2' }[flow] : language[flow],
  );
  const placed: (Axis & { name: 'period' | 'flow' | 'measure' })[] = [
    { name: 'period', header: itemAt(trade.periods, 0).includes('-') ? language.month : language.year, keys: periods },
    { name: 'flow', header: language.flow, keys: flows },
    { name: 'measure', header: language.measure, keys: keysOf(trade.measures, measureLabel) },
  ];
  const at = (place: string): Axis[] => placed.filter(({ name }) => manner[name] === place);
  const hasSumsFirst = manner.headerlessKey || random.chance(0.3);
  return {
    down: hasSumsFirst ? [...listed, ...at('down')] : [...at('down'), ...shuffled(random, listed)],
    across: random.chance(0.6) ? at('across') : shuffled(random, at('across')),
    blocks: at('blocks')[0] ?? null,
    headerStyle: manner.headerStyle,
    amountHeader: language.value,
    repeatsHeader: manner.repeatsHeader,
    unitColumn:
      manner.unit === 'column' ? { header: language.unit, text: (position) => units.texts[measureAt(position)] } : null,
    cell: cellWriter(publisher),
  };
}

function surround({ random, trade, language, manner, units }: Publisher, rows: string[][]): string[][] {
  const stated = (measures: Measure[]): string =>
    measures.map((measure) => `${language[measure]}: ${units.texts[measure]}`).join(', ');
  const titles = [];
  if (manner.flow === 'title') titles.push(`${language.title}: ${language[itemAt(trade.flows, 0)]}`);
  else if (random.chance(0.4)) titles.push(language.title);
  if (manner.unit === 'title') titles.push(`(${stated(trade.measures)})`);
  const notes = [];
  if (manner.unit === 'footnote') notes.push(`${language.note}: ${stated(trade.measures)}`);
  if (manner.unit === 'split') notes.push(`${language.note}: ${stated(['value'])}`);
  const gap = (lines: string[]): string[][] => (lines.length > 0 && random.chance(0.6) ? [[]] : []);
  return [...titles.map((line) => [line]), ...gap(titles), ...rows, ...gap(notes), ...notes.map((line) => [line])];
}

function csv({ random, language }: Publisher, rows: string[][]): string {
  const hasDecimalComma = (0.5).toLocaleString(language.locale).includes(',');
  const separator = random.chance(0.15) ? '\t' : hasDecimalComma ? ';' : ',';
  const width = random.chance(0.5) ? Math.max(...rows.map((row) => row.length)) : 0;
  const quoted = (cell = ''): string => (cell.includes(separator) ? `"${cell}"` : cell);
  const line = (row: string[]): string =>
    Array.from({ length: Math.max(width, row.length) }, (_, index) => quoted(row[index])).join(separator);
  return `${rows.map(line).join('\n')}\n`;
}

/** Known trade, written in a random publisher's manner. A careful reader could tell its truth, or would ask. */
export function publish(seed: number): Publication {
  const random = new Random(seed);
  const language = random.chance(0.4) ? ENGLISH : random.pick(LANGUAGES);
  const drawnScale = random.pick([1, ...Object.keys(language.scales).map(Number)]);
  const trade = drawTrade(random, (drawnScale === 1e6 ? 1e8 : 2e6) * 10 ** (random.next() * 1.5));
  const manner = drawManner(random, trade);
  // An unstated unit is never the plain dollar, so that a guess cannot pass for a reading.
  const scale = manner.unit === 'nowhere' ? Math.max(drawnScale, 1e3) : drawnScale;
  const publisher = { random, trade, language, manner, units: drawUnits(random, trade, language, scale) };

  const partners = partnerKeys(random, trade, language);
  const goods = trade.goods.length > 1 ? goodsKeys(random, trade, language) : null;
  const listed: Axis[] = [
    { name: 'partner', header: manner.headerlessKey ? '' : language.country, keys: partners.keys },
  ];
  if (goods) listed.push({ name: 'goods', header: goods.header, keys: goods.keys });
  const repeat = (rows: string[][]): string[][] => {
    const index = random.below(rows.length);
    return manner.repeatedRows ? rows.toSpliced(index, 0, itemAt(rows, index)) : rows;
  };
  return {
    text: csv(publisher, surround(publisher, tableRows(tableOf(publisher, listed), repeat))),
    options: manner.flow === 'option' ? { set: { flow: itemAt(trade.flows, 0) } } : {},
    truth: truthOf(publisher),
    manner: { ...manner, language: language.locale, traits: [...partners.traits, ...(goods?.traits ?? [])] },
  };
}
