import { namesShipments, usedColumns, type Plan } from './plan.ts';
import { agreed, statementsIn, type Statement } from './statements.ts';
import { shareOf } from './value-kinds.ts';

const MAX_STATING_CELL = 60;

/** What stands around the table, the nearest first. */
export function tiersOf(plan: Plan): Statement[][] {
  const { table, measure, layout, sources } = plan;
  const used = usedColumns(plan);
  const isLoneUnit = !plan.slots.some(({ amounts }) => amounts.quantity) && !sources.weightUnit;
  const constantCells = table.columns
    .filter(({ index }) => !used.has(index) || (isLoneUnit && index === sources.unit?.column?.index))
    .filter(
      (column) =>
        column.values.length === 1 &&
        !column.words.tags.has('other') &&
        (shareOf(column, 'number') === 0 || column.words.tags.has('unit')),
    )
    .flatMap(({ values }) => values.filter((cell) => cell.length <= MAX_STATING_CELL));
  return [
    measure ? statementsIn(measure.name) : [],
    [...table.header.titles, table.sheet ?? ''].flatMap(statementsIn),
    // A shipment's cells name its own currency and goods, so only a scale counts there.
    constantCells.flatMap(statementsIn).filter(({ isSure, scale }) => scale !== 1 || (isSure && !namesShipments(plan))),
    table.notes.flatMap(statementsIn),
    table.about.flatMap(statementsIn),
    statementsIn(layout?.states ?? ''),
  ];
}

/** The nearest tier that speaks of it decides, unless it contradicts itself. */
export function nearest(tiers: Statement[][], read: (statement: Statement) => unknown): Statement | undefined {
  const tier = tiers.find((statements) => statements.some((each) => each.isSure && read(each) !== undefined));
  return tier && agreed(tier, read);
}
