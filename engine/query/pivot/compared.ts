import { compare } from '../../../contract/trade/comparison.ts';
import { isOneOf, isRest, PERIOD_FIELDS, WORLD } from '../../../contract/trade/fields.ts';
import { comparableAmount, type Compared as Measure, type Growth } from '../../../contract/trade/figures.ts';
import { addYears, periodOfDate } from '../../../contract/trade/periods.ts';
import {
  COMPARED_FORMS,
  MAX_PIVOT_CELLS,
  OTHER_KEYS,
  YEARLY_FORMS,
  type PivotPath,
} from '../../../contract/trade/pivot.ts';
import type { Change } from '../../../contract/trade/query.ts';
import { coverageOf } from '../coverage/coverage.ts';
import { inPeriods, keyOfPeriod, withoutTime } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { comparableFigures, pairingOf } from '../totals/compare.ts';
import type { Pairing } from '../totals/same-period.ts';
import { readLeaves, type Leaf, type Plan } from './leaves.ts';
import { fieldsOf, rollUp, spotId, type Spot } from './spots.ts';

type Place = Pick<Spot, 'row' | 'column'>;
type Side = { leaves: Leaf[]; spots: Map<string, Spot> };

const isTime = (field = ''): field is (typeof PERIOD_FIELDS)[number] => isOneOf(PERIOD_FIELDS, field);

/** The same cells, so many years before. */
async function sideOf(reader: Reader, plan: Plan, { overall, each }: Pairing, years: number): Promise<Side> {
  const { filter, fields } = plan;
  const shifted = (periods: string[]): string[] => periods.map((period) => addYears(period, -years));
  const leaves = await readLeaves(reader, plan, {
    filters: [withoutTime(filter), inPeriods(shifted(fields.some(isTime) ? each : overall))],
    flag: inPeriods(shifted(overall)),
    // The year before may have more combinations, and the flag splits each in two.
    limit: MAX_PIVOT_CELLS * 4,
  });
  const aligned = leaves.map((leaf) => ({
    ...leaf,
    path: leaf.path.map((key, index) => (key && isTime(fields[index]) ? addYears(key, years) : key)),
  }));
  const spots = rollUp(
    plan,
    aligned,
    ({ isFlagged }, row, column) => isFlagged || fieldsOf(plan, row, column).some(isTime),
  );
  return { leaves: aligned, spots };
}

/** A pivot's cells beside those of earlier years. A cell with a period compares that period, and any other the overall ones. */
export class ComparedSpots {
  readonly #plan: Plan;
  readonly #pairing: Pairing;
  /** By years back. */
  readonly #sides: Map<number, Side>;
  readonly #periods = new Map<string, string[]>();
  readonly #ranks = new Map<string, Map<string, number | undefined>>();

  constructor(plan: Plan, pairing: Pairing, sides: Map<number, Side>) {
    this.#plan = plan;
    this.#pairing = pairing;
    this.#sides = sides;
  }

  static async of(reader: Reader, plan: Plan): Promise<ComparedSpots | undefined> {
    const forms = plan.layout.values.map(({ as }) => as);
    if (!forms.some((form) => isOneOf(COMPARED_FORMS, form))) return undefined;
    const pairing = pairingOf(reader, await coverageOf(reader, plan.filter), plan);
    if ((plan.fields.some(isTime) ? pairing.each : pairing.overall).length === 0) return undefined;
    const years = [0, 1, ...Object.entries(YEARLY_FORMS).flatMap(([form, back]) => (isOneOf(forms, form) ? back : []))];
    const sides = await Promise.all(
      years.map(async (back) => [back, await sideOf(reader, plan, pairing, back)] as const),
    );
    return new ComparedSpots(plan, pairing, new Map(sides));
  }

  get periods(): string[] {
    return this.#pairing.overall;
  }

  /** Those that had trade a year before, whether they have any now or not. */
  get spotsBefore(): Map<string, Spot> {
    return this.#sides.get(1)?.spots ?? new Map<string, Spot>();
  }

  /** Where the whole selection is compared, what had trade only a year before has its rows too, so that they add up. */
  get pathsBefore(): PivotPath[] {
    const isWhole = this.#plan.compare === 'samePeriod' && this.periods.length > 0;
    return isWhole ? (this.#sides.get(1)?.leaves.map(({ path }) => path) ?? []) : [];
  }

  valueAt(place: Place, form: (typeof COMPARED_FORMS)[number], measure: Measure): Growth {
    if (form === 'yearly3' || form === 'yearly5')
      return compare('yearly', this.#changeAt(place, YEARLY_FORMS[form]), {
        measure,
        whole: undefined,
        yearsBack: YEARLY_FORMS[form],
      });
    if (form === 'rank') return this.#rankAt(place, measure, 0) ?? null;
    const change = this.#changeAt(place);
    if (form !== 'rankMove')
      return compare(form, change, {
        measure,
        whole: this.#changeAt({ row: this.#periodAbove(place.row), column: place.column }),
      });
    const [current, previous] = [this.#rankAt(place, measure, 0), this.#rankAt(place, measure, 1)];
    if (!change || current === undefined || previous === undefined) return null;
    return compare(form, { ...change, ranks: { current, previous } }, { measure, whole: undefined });
  }

  /** Where periods run down the side, a row's whole is the subtotal of its period. */
  #periodAbove(row: PivotPath): PivotPath {
    return row.slice(0, this.#plan.layout.down.slice(0, row.length).findLastIndex(isTime) + 1);
  }

  #periodsAt({ row, column }: Place): string[] {
    const keys = [...row, ...column];
    const times = fieldsOf(this.#plan, row, column).flatMap((field, at) =>
      isTime(field) ? { field, key: String(keys[at]) } : [],
    );
    if (times.length === 0) return this.periods;
    const id = JSON.stringify(times);
    const periods =
      this.#periods.get(id) ??
      this.#pairing.each.filter((period) =>
        times.every(
          ({ field, key }) =>
            keyOfPeriod(period, field, this.#plan.filter) === (field === 'date' ? periodOfDate(key) : key),
        ),
      );
    this.#periods.set(id, periods);
    return periods;
  }

  #changeAt(place: Place, yearsBack?: number): Change | undefined {
    const periods = this.#periodsAt(place);
    if (periods.length === 0 || !this.#pairing.hasBefore(periods)) return undefined;
    const figuresAt = (back: number) =>
      comparableFigures(this.#sides.get(back)?.spots.get(spotId(place.row, place.column))?.cells, this.#plan);
    return {
      periods,
      current: figuresAt(0),
      previous: figuresAt(1),
      isUnlike: !this.#pairing.areAlike(periods),
      earlier: yearsBack && this.#pairing.areAlike(periods, yearsBack) ? figuresAt(yearsBack) : undefined,
    };
  }

  /** Among the rows under the same heading. Null without records, and undefined where there is none or it cannot be told. */
  #rankAt({ row, column }: Place, measure: Measure, back: number): number | null | undefined {
    const spots = this.#sides.get(back)?.spots ?? new Map<string, Spot>();
    if (row.length === 0 || this.#periodsAt({ row, column }).length === 0) return undefined;
    const ranks = this.#ranks.get(`${measure} ${back}`) ?? this.#ranksAmong(spots, measure, back);
    this.#ranks.set(`${measure} ${back}`, ranks);
    return spots.has(spotId(row, column)) ? ranks.get(spotId(row, column)) : null;
  }

  #ranksAmong(spots: Map<string, Spot>, measure: Measure, back: number): Map<string, number | undefined> {
    const sized = [...spots].map(([id, { row, column, cells }]) => ({
      id,
      key: row.at(-1),
      among: spotId(row.slice(0, -1), column) + String(row.length),
      size: comparableAmount(comparableFigures(cells, this.#plan), measure),
    }));
    const ranked = [...Map.groupBy(sized, ({ among }) => among).values()].flatMap((siblings) => {
      const parties = siblings.filter(
        ({ key, size }) => typeof key === 'string' && key !== WORLD && !isRest(key) && size !== null,
      );
      const sizes = parties.map(({ size }) => size ?? 0).sort((a, b) => b - a);
      // The kept keys are the largest overall. In another year or column, "Others" may hide a larger one.
      const isOverall = back === 0 && this.#plan.fields.length === 1 && measure === 'valueUsd';
      const hidden = isOverall ? 0 : (siblings.find(({ key }) => key === OTHER_KEYS)?.size ?? 0);
      return parties.map(
        ({ id, size }) => [id, hidden > 0 && hidden > (size ?? 0) ? undefined : sizes.indexOf(size ?? 0) + 1] as const,
      );
    });
    return new Map(ranked);
  }
}
