import type { Key } from './keys.ts';

export type AxisName = 'partner' | 'goods' | 'flow' | 'period' | 'measure';

export interface Axis {
  name: AxisName;
  header: string;
  keys: Key[];
}

/** A key of each of some axes. */
export type Position = Partial<Record<AxisName, Key>>;

export interface Table {
  down: Axis[];
  across: Axis[];
  /** One block for each of its keys, stacked. */
  blocks: Axis | null;
  /** With several axes across: all in one row, or a row each with labels repeated or given once. */
  headerStyle: 'joined' | 'repeated' | 'spanning';
  /** Over the amounts, where nothing runs across. */
  amountHeader: string;
  repeatsHeader: boolean;
  unitColumn: { header: string; text: (position: Position) => string } | null;
  cell: (position: Position) => string;
}

const positions = (axes: Axis[]): Position[] =>
  axes.reduce<Position[]>(
    (found, { name, keys }) => found.flatMap((position) => keys.map((key) => ({ ...position, [name]: key }))),
    [{}],
  );

const labels = (axes: Axis[], position: Position): string[] => axes.map(({ name }) => position[name]?.label ?? '');

function headerRows({ down, across, headerStyle, amountHeader, unitColumn }: Table): string[][] {
  const left = [...down, ...(unitColumn ? [unitColumn] : [])].map(({ header }) => header);
  const columns = positions(across).map((position) => labels(across, position));
  if (across.length === 0) return [[...left, amountHeader]];
  if (headerStyle === 'joined') return [[...left, ...columns.map((column) => column.join(' '))]];
  return across.map((_, level) => {
    const path = (index: number): string | undefined => columns[index]?.slice(0, level + 1).join();
    const isSpanned = (index: number): boolean => headerStyle === 'spanning' && path(index) === path(index - 1);
    const namesKeys = level === (headerStyle === 'spanning' ? 0 : across.length - 1);
    return [
      ...left.map((header) => (namesKeys ? header : '')),
      ...columns.map((column, index) => (isSpanned(index) ? '' : (column[level] ?? ''))),
    ];
  });
}

/** `alter` may change the rows of figures of each block. */
export function tableRows(table: Table, alter: (rows: string[][]) => string[][]): string[][] {
  const { down, across, blocks, repeatsHeader, unitColumn, cell } = table;
  const header = headerRows(table);
  const body = (block: Position): string[][] =>
    alter(
      positions(down).map((row) => [
        ...labels(down, row),
        ...(unitColumn ? [unitColumn.text({ ...block, ...row })] : []),
        ...positions(across).map((column) => cell({ ...block, ...row, ...column })),
      ]),
    );
  if (!blocks) return [...header, ...body({})];
  const stacked = positions([blocks]).flatMap((block) => [
    labels([blocks], block),
    ...(repeatsHeader ? [...header, ...body(block), []] : body(block)),
  ]);
  return repeatsHeader ? stacked : [...header, ...stacked];
}
