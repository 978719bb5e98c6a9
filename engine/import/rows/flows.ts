import { AppError } from '../../../contract/catalogue.ts';
import { FLOWS } from '../../../contract/trade/fields.ts';
import { flowIn } from '../detect/amounts.ts';
import { readHeader } from '../detect/header-words.ts';
import { codeIn } from '../layouts/index.ts';
import { answer, ask, meaningOf } from '../detect/questions.ts';
import { isBlank } from '../values/text.ts';
import { flowOfRegime, parseFlow } from '../values/vocabulary.ts';
import { rowsAt } from './examples.ts';
import { cellSql, type TableReader } from './table-reader.ts';

/** A few odd cells are bad rows. From this share on, they are a flow that we cannot read. */
const UNREAD_SHARE = 0.2;

async function askWhatCodesMean({ scratch, plan, cells }: TableReader, cell: string, codes: string[]): Promise<void> {
  const meanings = codes.length === 2 ? [FLOWS, FLOWS.toReversed()] : FLOWS.map((flow) => [flow]);
  const asked = codes.length === 2 ? [codes] : codes.slice(0, 6).map((code) => [code]);
  const examples = await rowsAt(scratch, plan, `SELECT min(line) FROM ${cells.rows} GROUP BY ${cell}`);
  for (const own of asked) {
    const answers = meanings.map((flows) => {
      const means = Object.fromEntries(own.map((code, at) => [`flow:${code}`, flows[at] ?? '']));
      if (own.length === 1) return answer(flows[0] === 'import' ? 'answerImports' : 'answerExports', {}, { means });
      return answer(
        'answerFlowCodes',
        { imports: own[flows.indexOf('import')] ?? '', exports: own[flows.indexOf('export')] ?? '' },
        { means },
      );
    });
    answers.push(
      answer('answerNeitherFlow', {}, { means: Object.fromEntries(own.map((code) => [`flow:${code}`, 'other'])) }),
    );
    const asking = {
      kind: 'means',
      field: 'flow',
      column: plan.sources.flow?.column?.name,
      examples: own,
      rows: examples,
      answers,
    } as const;
    ask(plan, 'whatAreFlows', { codes: own.join(', ') }, asking);
  }
}

/** Each row's flow, and whether it is only a part of that flow. */
export async function readFlow(reader: TableReader): Promise<{ flow: string; level: string }> {
  const { plan } = reader;
  const source = plan.sources.flow;
  const isRegime = source?.column?.words.tags.has('regime');
  const read = (cell: string): ReturnType<typeof parseFlow> => {
    const meaning = meaningOf(plan, 'flow', cell);
    if (meaning === 'other') return undefined;
    if (meaning && !parseFlow(meaning))
      throw new AppError('badConstant', { field: 'flow', value: meaning, expected: 'import, export, other' });
    const known =
      parseFlow(meaning ?? codeIn(plan.layout, 'flow', cell) ?? cell) ?? (isRegime ? flowOfRegime(cell) : undefined);
    // "Merchandise exports"
    const words = known ? undefined : readHeader(cell);
    return known ?? (words?.unknown === 0 && !words.tags.has('other') ? parseFlow(flowIn(words) ?? '') : undefined);
  };
  if (source?.column) {
    const figures = [
      ...plan.slots.flatMap(({ amounts }) => Object.values(amounts).map(({ column }) => `c${column.index}`)),
      'NULL',
    ];
    const cells = await reader.cells.ask<{ cell: string; rows: number }>(
      `SELECT part_no, ${cellSql(source)} AS cell, count(*)::DOUBLE AS rows FROM ${reader.cells.rows}
       WHERE cell IS NOT NULL AND coalesce(${figures.join(', ')}) IS NOT NULL GROUP BY ALL ORDER BY cell`,
      50,
    );
    const unread = cells.filter(
      ({ cell }) => !isBlank(cell) && !read(cell) && meaningOf(plan, 'flow', cell) === undefined,
    );
    const count = (some: typeof cells): number => some.reduce((sum, { rows }) => sum + rows, 0);
    const isCommon =
      count(unread) === count(cells) || (count(unread) > 1 && count(unread) >= count(cells) * UNREAD_SHARE);
    if (unread.length > 0 && unread.length <= 8 && isCommon)
      await askWhatCodesMean(
        reader,
        cellSql(source),
        unread.map(({ cell }) => cell),
      );
  }
  return {
    flow: await reader.translate(source, (cell) => read(cell)?.flow),
    level: await reader.translate(source, (cell) => read(cell)?.level),
  };
}
