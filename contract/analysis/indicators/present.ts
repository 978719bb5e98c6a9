import type { Locale } from '../../core/messages.ts';
import type { Grouping } from '../../trade/field-refs.ts';
import { isOneOf } from '../../trade/fields.ts';
import { countryName, FIELD_LABELS, fieldLabel, keyLabel } from '../../trade/labels.ts';
import type { Filter } from '../../trade/query.ts';
import { PARTY_STATES, type Finding } from './answers.ts';
import { ROLES, type IndicatorName, type Question, type SeriesMeasure } from './questions.ts';
import { narrowed } from './reach.ts';
import { reasonFor } from './reasons.ts';
import { tableOf, type ColumnOf, type Fact, type Kind, type Table, type TableRow, type Value } from './table.ts';
import { indicatorWording, monthName, type Say } from './wording.ts';
import { namedKey } from '../../trade/code-names.ts';

/** An indicator in words: its main figures, and the rows behind them. */
export interface Presented {
  facts: Fact[];
  table: Table;
}

type Presenter<Name extends IndicatorName> = (
  finding: Finding<Name>,
  context: { say: Say; locale: Locale; question: Question<Name> },
) => Presented;

const fact = (label: string, kind: Kind, value: Value): Fact => ({ label, kind, value });

export const MEASURE_KINDS: Record<SeriesMeasure, Kind> = {
  valueUsd: 'money',
  weightKg: 'amount',
  quantity: 'amount',
  records: 'count',
  price: 'price',
};

export const concentrationBand = (hhi: number) => (hhi > 2500 ? 'high' : hhi >= 1500 ? 'moderate' : 'low');

/** The records of one group. `hs` alone would also take longer codes. */
export const ofGroup = (filter: Filter, by: Grouping, key: string | null): Filter =>
  narrowed(filter, { [by === 'hs' ? 'hsExact' : by]: [key] });

export function keyColumn<Row extends { key: string | null }>(by: Grouping, locale: Locale): ColumnOf<Row> {
  return [by, fieldLabel(by, locale), 'text', ({ key }) => namedKey(by, key, null, locale)];
}

export const companyOf = (by: Grouping, key: string | null): Pick<TableRow, 'company'> =>
  key !== null && isOneOf(ROLES, by) ? { company: { name: key, as: by } } : {};

const benchmark: Presenter<'benchmark'> = (finding, { say, locale }) => {
  const { overpaidUsd } = finding;
  const [above, below] =
    finding.as === 'importer' ? (['overpaid', 'saved'] as const) : (['chargedMore', 'chargedLess'] as const);
  return {
    facts: [
      fact(say((overpaidUsd ?? 0) < 0 ? below : above), 'money', overpaidUsd && Math.abs(overpaidUsd)),
      fact(say('priceGap'), 'growth', finding.priceGap),
      fact(say('comparedShare'), 'share', finding.comparedShare),
    ],
    table: tableOf(
      finding.rows,
      [
        ['month', FIELD_LABELS.month[locale], 'text', (row) => row.month],
        ['reporter', FIELD_LABELS.reporter[locale], 'text', (row) => keyLabel('reporter', row.reporter, locale)],
        ['goods', say('goods'), 'text', (row) => keyLabel('product', row.goods, locale)],
        ['amount', say('amount'), 'amount', (row) => row.amount],
        ['price', say('price'), 'price', (row) => row.price],
        ['othersAmount', say('othersAmount'), 'amount', (row) => row.othersAmount],
        ['othersPrice', say('othersPrice'), 'price', (row) => row.othersPrice],
        ['overpaid', say(above), 'gain', (row) => row.overpaidUsd],
      ],
      (row) => ({ records: { overpaid: row.filter } }),
    ),
  };
};

const change: Presenter<'change'> = (finding, { say }) => {
  const ofCurrent = (value: number | null) => (row: unknown) => (row === finding.current ? value : null);
  return {
    facts: [
      fact(say('change'), 'gain', finding.changeUsd),
      fact(say('volumeEffect'), 'gain', finding.volumeEffectUsd),
      fact(say('priceEffect'), 'gain', finding.priceEffectUsd),
      fact(say('unpricedEffect'), 'gain', finding.unpricedEffectUsd),
    ],
    table: tableOf(
      [finding.base, finding.current].filter((period) => period !== null),
      [
        ['period', say('period'), 'text', (row) => row.label],
        ['value', say('valueUsd'), 'money', ({ figures }) => (figures.records === 0 ? 0 : figures.valueUsd)],
        ['pricedValue', say('pricedValue'), 'money', ({ figures }) => figures.pricedValueUsd],
        ['pricedAmount', say('pricedAmount'), 'amount', ({ figures }) => figures.pricedAmount],
        ['price', say('price'), 'price', ({ figures }) => figures.price],
        ['priceCoverage', say('coverage'), 'share', ({ figures }) => figures.priceCoverage],
        ['volumeEffect', say('volumeEffect'), 'gain', ofCurrent(finding.volumeEffectUsd)],
        ['priceEffect', say('priceEffect'), 'gain', ofCurrent(finding.priceEffectUsd)],
        ['unpricedEffect', say('unpricedEffect'), 'gain', ofCurrent(finding.unpricedEffectUsd)],
      ],
      (row) => ({ records: { value: row.filter } }),
    ),
  };
};

const concentration: Presenter<'concentration'> = ({ hhi, by, amount, filter, ...finding }, { say, locale }) => ({
  facts: [
    fact(say('hhi'), 'count', hhi),
    fact(say('band'), 'text', hhi === null ? null : say(concentrationBand(hhi))),
    fact(say('parties'), 'count', finding.rowCount),
    fact(say('unnamedShare'), 'share', finding.unnamedShare),
  ],
  table: tableOf(
    finding.rows,
    [
      keyColumn(by, locale),
      ['amount', say(amount), MEASURE_KINDS[amount], (row) => row.amount],
      ['share', say('namedShare'), 'share', (row) => row.share],
      ['points', say('points'), 'index', (row) => (100 * row.share) ** 2],
    ],
    ({ key }) => ({ records: { amount: ofGroup(filter, by, key) }, ...companyOf(by, key) }),
  ),
});

const turnover: Presenter<'turnover'> = ({ by, base, current, counts, rows }, { say, locale }) => ({
  facts: PARTY_STATES.map((state) => fact(say(state), 'count', counts[state])),
  table: tableOf(
    rows,
    [
      keyColumn(by, locale),
      ['state', say('state'), 'text', (row) => say(row.state)],
      ['baseValue', say('valueIn', { period: base?.label ?? '' }), 'money', (row) => row.baseValueUsd],
      ['value', say('valueIn', { period: current?.label ?? '' }), 'money', (row) => row.valueUsd],
      ['firstSeen', say('firstSeen'), 'text', (row) => row.firstSeen],
      ['lastSeen', say('lastSeen'), 'text', (row) => row.lastSeen],
    ],
    ({ key, state }) => ({
      records: {
        ...(base && (state === 'lost' || state === 'kept') && { baseValue: ofGroup(base.filter, by, key) }),
        ...(current && state !== 'lost' && { value: ofGroup(current.filter, by, key) }),
      },
      ...companyOf(by, key),
    }),
  ),
});

const cagr: Presenter<'cagr'> = ({ base, year, rows, filter }, { say }) => {
  const inYear = (wanted: number | null): Filter => narrowed(filter, { year: [String(wanted)] });
  return {
    facts: [],
    table: tableOf(
      rows,
      [
        ['figure', say('figure'), 'text', (row) => say(row.measure)],
        ['first', String(base ?? ''), 'amount', (row) => row.first],
        ['last', String(year ?? ''), 'amount', (row) => row.last],
        ['cagr', say('perYear'), 'growth', (row) => row.cagr],
      ],
      () => ({ records: { first: inYear(base), last: inYear(year) } }),
    ),
  };
};

/** The months with the highest and the lowest index, unless they are all alike. */
export function extremesOf({ rows }: Finding<'seasonality'>) {
  const known = rows.flatMap(({ month, index }) => (index === null ? [] : [{ month, index }]));
  const [trough, peak] = [0, -1].map((place) => known.toSorted((a, b) => a.index - b.index).at(place));
  return peak && trough && peak.index - trough.index >= 0.005 ? { peak, trough } : undefined;
}

const seasonality: Presenter<'seasonality'> = (finding, { say, locale }) => {
  const extremes = extremesOf(finding);
  return {
    facts: (['peak', 'trough'] as const).map((end) =>
      fact(say(end), 'text', extremes ? monthName(extremes[end].month, locale) : null),
    ),
    table: tableOf(
      finding.rows,
      [
        ['month', FIELD_LABELS.month[locale], 'text', (row) => monthName(row.month, locale)],
        ['index', say('index'), 'index', (row) => row.index],
        ['years', say('years'), 'count', (row) => row.years],
      ],
      (row) => ({ records: { ...(row.years > 0 && { index: row.filter }) } }),
    ),
  };
};

const activeContent: Presenter<'activeContent'> = ({ by, filter, ...finding }, { say, locale }) => ({
  facts: [fact(say('activePrice'), 'price', finding.activePrice), fact(say('coverage'), 'share', finding.coverage)],
  table: tableOf(
    finding.rows,
    [
      keyColumn(by, locale),
      ['value', say('pricedValue'), 'money', (row) => row.valueUsd],
      ['price', say('price'), 'price', (row) => row.price],
      ['content', say('content'), 'share', (row) => row.content],
      ['activePrice', say('activePrice'), 'price', (row) => row.activePrice],
      ['coverage', say('coverage'), 'share', (row) => row.coverage],
    ],
    ({ key }) => ({ records: { value: ofGroup(filter, by, key) }, ...companyOf(by, key) }),
  ),
});

const mirror: Presenter<'mirror'> = (finding, { say, locale }) => ({
  facts: [
    fact(say('reportedImports'), 'money', finding.importsUsd),
    fact(say('reportedExports'), 'money', finding.exportsUsd),
    fact(say('gap'), 'growth', finding.gap),
    fact(say('weightGap'), 'growth', finding.weightGap),
  ],
  table: tableOf(
    finding.rows,
    [
      ['importer', say('buyingCountry'), 'text', (row) => countryName(row.importer, locale)],
      ['exporter', say('sellingCountry'), 'text', (row) => countryName(row.exporter, locale)],
      ['year', FIELD_LABELS.year[locale], 'text', (row) => String(row.year)],
      ['months', say('months'), 'count', (row) => row.months],
      ['imports', say('reportedImports'), 'money', (row) => row.importsUsd],
      ['exports', say('reportedExports'), 'money', (row) => row.exportsUsd],
      ['gap', say('gap'), 'growth', (row) => row.gap],
      ['weightGap', say('weightGap'), 'growth', (row) => row.weightGap],
    ],
    ({ imports, exports }) => ({ records: { imports, exports } }),
  ),
});

const balance: Presenter<'balance'> = ({ by, filter, exportsUsd, importsUsd, ...finding }, { say, locale }) => ({
  facts: [
    fact(say('exports'), 'money', exportsUsd),
    fact(say('imports'), 'money', importsUsd),
    fact(say('balance'), 'gain', finding.balanceUsd),
    fact(say('cover'), 'share', exportsUsd !== null && importsUsd ? exportsUsd / importsUsd : null),
  ],
  table: tableOf(
    finding.rows,
    [
      keyColumn(by, locale),
      ['exports', say('exports'), 'money', (row) => row.exportsUsd],
      ['imports', say('imports'), 'money', (row) => row.importsUsd],
      ['balance', say('balance'), 'gain', (row) => row.balanceUsd],
    ],
    (row) => {
      const own = ofGroup(filter, by, row.key);
      return {
        records: {
          ...(row.exportsUsd !== 0 && { exports: narrowed(own, { flow: ['export'] }) }),
          ...(row.importsUsd !== 0 && { imports: narrowed(own, { flow: ['import'] }) }),
        },
      };
    },
  ),
});

const candidates: Presenter<'candidates'> = (finding, { say, locale, question: { weights, only } }) => {
  const { by, filter, periods, rows } = finding;
  type Row = (typeof rows)[number];
  const notes: ColumnOf<Row>[] = only?.some(({ note }) => note)
    ? [['note', say('note'), 'text', (row) => row.note]]
    : [];
  return {
    facts: [],
    table: tableOf(
      rows,
      [
        [by, fieldLabel(by, locale), 'text', (row) => row.name],
        ['rank', say('rank'), 'count', (row) => row.rank],
        ['score', say('score'), 'index', (row) => row.score],
        ['value', say('valueUsd'), 'money', (row) => row.valueUsd],
        ['weightKg', say('weightKg'), 'amount', (row) => row.weightKg],
        ['share', say('share'), 'share', (row) => row.share],
        ['price', say('price'), 'price', (row) => row.price],
        ['priceCoverage', say('coverage'), 'share', (row) => row.priceCoverage],
        ['priceGap', say('priceGap'), 'growth', (row) => row.priceGap],
        ['comparedShare', say('comparedShare'), 'share', (row) => row.comparedShare],
        ['activePeriods', say(`${finding.step}sActive`, { periods }), 'count', (row) => row.activePeriods],
        ['partners', say(by === 'importer' ? 'suppliers' : 'customers'), 'count', (row) => row.partners],
        ['firstSeen', say('firstSeen'), 'text', (row) => row.firstSeen],
        ['lastSeen', say('lastSeen'), 'text', (row) => row.lastSeen],
        ['records', say('records'), 'count', (row) => row.records],
        ['reason', say('reason'), 'text', (row) => reasonFor(row, finding, weights, locale)],
        ...notes,
      ],
      ({ name }) => ({ records: { records: ofGroup(filter, by, name) }, ...companyOf(by, name) }),
    ),
  };
};

const PRESENTERS: { [Name in IndicatorName]: Presenter<Name> } = {
  ...{ benchmark, change, concentration, turnover, cagr },
  ...{ seasonality, activeContent, mirror, balance, candidates },
};

export function present<Name extends IndicatorName>(
  name: Name,
  question: Question<Name>,
  finding: Finding<Name>,
  locale: Locale,
): Presented {
  return PRESENTERS[name](finding, { say: indicatorWording(question, locale), locale, question });
}
