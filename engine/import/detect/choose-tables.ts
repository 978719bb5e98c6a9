import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { answer, ask, isAsked } from './questions.ts';
import { isOwnRecordSheet } from '../layouts/index.ts';
import { flowsOf } from './make-plan.ts';
import { amountOf, hasRole, type Amount, type Plan } from './plan.ts';

/** Tables with the same keys. The rows of `joined` add their amounts to those of `main`. */
export interface TableGroup {
  main: Plan[];
  joined: Plan[];
}

export interface Choice {
  groups: TableGroup[];
  skipped: { plan: Plan; reason: Message }[];
}

const NOT_KEYS = ['unit', 'secondUnit', 'weightUnit', 'currency', 'valueBasis'];

export const keyRoles = ({ sources }: Plan): string[] =>
  Object.entries(sources)
    .flatMap(([role, { column }]) => (column && !NOT_KEYS.includes(role) ? [role] : []))
    .sort();

const moneyOf = (plan: Plan): Amount | undefined => amountOf(plan, 'valueUsd') ?? amountOf(plan, 'value');
const hasWeight = (plan: Plan): boolean => hasRole(plan, 'weightKg') || hasRole(plan, 'grossWeight');
const hasQuantity = (plan: Plan): boolean => hasRole(plan, 'quantity');

/** US dollars first, then CIF for imports and FOB for exports. */
function moneyRank(plan: Plan): number {
  const basis = moneyOf(plan)?.basis;
  const wanted = flowsOf(plan)[0] === 'import' ? 'CIF' : 'FOB';
  return (hasRole(plan, 'valueUsd') ? 4 : 0) + (basis === wanted ? 2 : basis ? 0 : 1);
}

function groupByMeasure(plans: Plan[], skipped: Choice['skipped']): TableGroup | undefined {
  const valued = plans.filter(moneyOf);
  const top = Math.max(...valued.map(moneyRank));
  const weighed = plans.filter(hasWeight);
  const main =
    valued.length > 0 ? valued.filter((plan) => moneyRank(plan) === top) : weighed.length > 0 ? weighed : plans;
  const rest = plans.filter((plan) => !main.includes(plan));
  const adds = (plan: Plan): boolean => [hasWeight, hasQuantity].some((has) => has(plan) && !main.some(has));
  const joined = rest.filter((plan) => !moneyOf(plan) && adds(plan));
  for (const plan of rest.filter((each) => !joined.includes(each))) {
    // With other rows it may be other trade, rather than the same trade measured another way.
    // A measure of a table lacks some rows of another as a rule, but is no stand-in for one with many more.
    const hasAllRows = ({ table, measure }: Plan): boolean =>
      measure && plan.measure && table === plan.table
        ? measure.rows >= plan.measure.rows / 2
        : Math.abs(table.rows - plan.table.rows) <= 1;
    if (!main.some(hasAllRows)) return undefined;
    skipped.push({ plan, reason: message('otherMeasure') });
  }
  return { main, joined };
}

function askForSheet(plans: Plan[], first: Plan): Choice {
  const sheets = [...new Set(plans.map(({ table }) => table.sheet ?? ''))];
  const measures = plans.flatMap(({ measure }) => measure ?? []);
  const answers =
    sheets.length > 1
      ? sheets.map((sheet) => answer('answerOnly', { name: sheet }, { sheet }))
      : measures.length > 1
        ? [
            ...new Map(
              measures.map(({ column, cell }) => [
                cell,
                answer('answerOnly', { name: cell }, { only: { [column.name]: cell } }),
              ]),
            ).values(),
          ]
        : plans.map(({ table: { header } }) =>
            answer('answerOnlyTable', { line: header.line }, { table: header.line }),
          );
  first.questions = [];
  const asking = { kind: 'sheet', examples: sheets.length > 1 ? sheets : [], answers } as const;
  ask(first, sheets.length > 1 ? 'whichSheet' : 'whichTable', { sheets: sheets.join(', ') }, asking);
  return { groups: [{ main: [first], joined: [] }], skipped: [] };
}

/** Which of one file's sheets and measures are imported, and which are joined. */
export function chooseTables(plans: Plan[]): Choice {
  const skipped: Choice['skipped'] = [];
  let left = plans;
  const keep = (
    wanted: (plan: Plan) => boolean,
    reason: 'noRecordsInSheet' | 'summarySheet' | 'otherMeasure',
  ): void => {
    if (!left.some(wanted)) return;
    for (const plan of left) if (!wanted(plan)) skipped.push({ plan, reason: message(reason) });
    left = left.filter(wanted);
  };
  keep((plan) => plan.layout?.verbatim === true && isOwnRecordSheet(plan.table.sheet), 'summarySheet');
  keep((plan) => keyRoles(plan).length > 0 || plan.slots.length > 1, 'noRecordsInSheet');
  // A table that may hold the value is asked about, rather than left out for one that holds only weights.
  const mayBeValue = (plan: Plan): boolean =>
    !left.some(moneyOf) && plan.questions.some(({ field, answers }) => field === 'valueUsd' && answers.length > 0);
  keep((plan) => !isAsked(plan, 'noAmount') || mayBeValue(plan), 'otherMeasure');
  keep((plan) => !isAsked(plan, 'noDate'), 'summarySheet');
  // A sheet with fewer rows, and only some of another's keys, sums that one up.
  const sumsUp = (plan: Plan, other: Plan): boolean =>
    flowsOf(plan).every((flow) => flowsOf(other).includes(flow)) &&
    plan.table.rows < other.table.rows &&
    keyRoles(plan).length < keyRoles(other).length - 1 &&
    keyRoles(plan).every((role) => ['year', 'month'].includes(role) || keyRoles(other).includes(role));
  const all = left;
  keep((plan) => !all.some((other) => sumsUp(plan, other)), 'summarySheet');

  const [first] = left;
  if (!first) return { groups: [], skipped };
  const unread = left.filter((plan) => isAsked(plan, 'noAmount'));
  if (unread.length > 0) {
    const likeliest = unread.toSorted(
      (a, b) => b.table.rows * b.table.columns.length - a.table.rows * a.table.columns.length,
    );
    return { groups: [{ main: likeliest.slice(0, 1), joined: [] }], skipped };
  }
  const groups: TableGroup[] = [];
  for (const ofFlow of Map.groupBy(left, (plan) => flowsOf(plan).join()).values()) {
    const group =
      new Set(ofFlow.map((plan) => keyRoles(plan).join())).size === 1 ? groupByMeasure(ofFlow, skipped) : undefined;
    if (!group) return askForSheet(left, first);
    groups.push(group);
  }
  return { groups, skipped };
}
