import type { FieldRef } from '../../contract/trade/field-refs.ts';
import { isOneOf, GRAINS } from '../../contract/trade/fields.ts';
import { GROUP_SORTS, MAX_GROUPS, type QueryInput } from '../../contract/trade/query.ts';
import { groupsTable, type GroupsAnswer, type RunningColumn } from '../drawings/groups-table.ts';
import { parseSort } from '../filter/sort.ts';
import {
  askHistory,
  askQuery,
  comparingOf,
  versusOption,
  type ComparedForm,
  type Option,
  definePanel,
  limitOption,
  mapOption,
  measuresOption,
  paramOption,
  type OptionSchema,
  type PanelDeclaration,
  type Setting,
} from '../panels/index.ts';

const FIRST_ROWS = 500;

export const isOverTime = ({ by }: QueryInput): boolean => isOneOf(GRAINS, by?.[0] ?? '');

const RUNNING = ['rolling', 'onPrevious'] as const;

const runningIn = (text = ''): RunningColumn[] => RUNNING.filter((column) => text.split(',').includes(column));

/** The further columns of a table over time. */
const runningOption: Option<RunningColumn[]> = {
  ...paramOption('running', runningIn),
  control: ({ t, params }) => [
    {
      widget: 'checks',
      label: t('comparing.title'),
      options: RUNNING.map((value) => ({ value, label: t(`comparing.${value}`) })),
      chosen: runningIn(params.running),
      param: 'running',
      toggled: (text, value) =>
        RUNNING.filter((one) => (one === value) !== runningIn(text).includes(one)).join() || undefined,
    },
  ],
};

const TABLE_OPTIONS = {
  limit: limitOption(FIRST_ROWS, MAX_GROUPS),
  added: measuresOption,
  versus: versusOption,
  running: runningOption,
  sort: mapOption(
    paramOption('sort', (text) => text),
    (text, scope): QueryInput['sort'] => parseSort(text, [...GROUP_SORTS, ...measuresOption.read(scope)])[0],
  ),
};

interface Grouping<Values> extends Pick<PanelDeclaration, 'controls'> {
  title: (setting: Setting<Values>) => string;
  options: OptionSchema<Values>;
  query: (setting: Setting<Values>) => QueryInput;
  /** Its rows are periods. */
  isSeries?: boolean;
}

/** A grouping as a table that sums to its total. Long ones show their first rows and "Others"; an export has them all. */
export function groupTablePanel<Values>({
  title,
  options,
  query,
  isSeries,
  controls = [],
}: Grouping<Values>): PanelDeclaration {
  type All = Values & {
    limit: number;
    added: FieldRef[];
    versus: ComparedForm[];
    running: RunningColumn[];
    sort: QueryInput['sort'];
  };
  const queryOf = (setting: Setting<All>): QueryInput => {
    const asked = query(setting);
    const own = isOverTime(asked) ? asked : { ...asked, ...comparingOf(setting.versus, setting) };
    return setting.added.length > 0 ? { ...own, measures: [...(own.measures ?? []), ...setting.added] } : own;
  };
  return definePanel<All, GroupsAnswer>({
    id: 'table',
    title,
    about: (setting) => ({ by: query(setting).by }),
    options: { ...options, ...TABLE_OPTIONS } as OptionSchema<All>,
    async ask(asking) {
      const { limit, sort } = asking;
      const whole = queryOf(asking);
      const first = { ...whole, top: isOverTime(whole) ? undefined : limit };
      const grain = GRAINS.find((one) => one === whole.by?.[0]);
      const [ranked, history] = await Promise.all([
        askQuery(asking, first),
        grain && asking.running.length > 0 ? askHistory(asking, grain) : undefined,
      ]);
      // Sorting only the rows at hand would hide the true first ones.
      const answer = sort && ranked.result.others ? await askQuery(asking, { ...first, sort }) : ranked;
      return { ...answer, versus: asking.versus, running: history && { history, columns: asking.running } };
    },
    table: (answer, setting) => groupsTable(answer, setting, { sort: setting.params.sort }),
    exported(_, format, setting) {
      const { filter, priceBasis, currency, locale, sort } = setting;
      const whole = { filter, priceBasis, currency, ...queryOf(setting), ...(sort && { sort }) };
      return { kind: 'table', format, language: locale, query: whole };
    },
    controls: [...controls, isSeries ? runningOption : versusOption, measuresOption],
    look: 'groupTable',
  });
}
