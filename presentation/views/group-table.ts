import type { FieldRef } from '../../contract/trade/field-refs.ts';
import { isOneOf, TIME_DIMENSIONS } from '../../contract/trade/fields.ts';
import { GROUP_SORTS, MAX_GROUPS, type QueryInput } from '../../contract/trade/query.ts';
import { groupsTable } from '../drawings/groups-table.ts';
import { parseSort } from '../filter/sort.ts';
import {
  askQuery,
  definePanel,
  limitOption,
  mapOption,
  measuresOption,
  paramOption,
  type Answer,
  type OptionSchema,
  type PanelDeclaration,
  type Setting,
} from '../panels/index.ts';

const FIRST_ROWS = 500;

export const isOverTime = ({ by }: QueryInput): boolean => isOneOf(TIME_DIMENSIONS, by?.[0] ?? '');

const TABLE_OPTIONS = {
  limit: limitOption(FIRST_ROWS, MAX_GROUPS),
  added: measuresOption,
  sort: mapOption(
    paramOption('sort', (text) => text),
    (text, scope): QueryInput['sort'] => parseSort(text, [...GROUP_SORTS, ...measuresOption.read(scope)])[0],
  ),
};

interface Grouping<Values> extends Pick<PanelDeclaration, 'controls'> {
  title: (setting: Setting<Values>) => string;
  options: OptionSchema<Values>;
  query: (setting: Setting<Values>) => QueryInput;
}

/** A grouping as a table that sums to its total. Long ones show their first rows and "Others"; an export has them all. */
export function groupTablePanel<Values>({ title, options, query, controls = [] }: Grouping<Values>): PanelDeclaration {
  type All = Values & { limit: number; added: FieldRef[]; sort: QueryInput['sort'] };
  const queryOf = (setting: Setting<All>): QueryInput => {
    const own = query(setting);
    return setting.added.length > 0 ? { ...own, measures: [...(own.measures ?? []), ...setting.added] } : own;
  };
  return definePanel<All, Answer>({
    id: 'table',
    title,
    about: (setting) => ({ by: query(setting).by }),
    options: { ...options, ...TABLE_OPTIONS } as OptionSchema<All>,
    async ask(asking) {
      const { limit, sort } = asking;
      const whole = queryOf(asking);
      const first = { ...whole, top: isOverTime(whole) ? undefined : limit };
      const ranked = await askQuery(asking, first);
      // Sorting only the rows at hand would hide the true first ones.
      return sort && ranked.result.others ? askQuery(asking, { ...first, sort }) : ranked;
    },
    table: (answer, setting) => groupsTable(answer, setting, { sort: setting.params.sort }),
    exported(_, format, setting) {
      const { filter, priceBasis, currency, locale, sort } = setting;
      const whole = { filter, priceBasis, currency, ...queryOf(setting), ...(sort && { sort }) };
      return { kind: 'table', format, language: locale, query: whole };
    },
    controls: [...controls, measuresOption],
    look: 'groupTable',
  });
}
