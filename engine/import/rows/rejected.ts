import type { MessageCode } from '../../../contract/catalogue.ts';
import type { Plan } from '../detect/plan.ts';
import { ask } from '../detect/questions.ts';
import type { Scratch } from '../scratch.ts';
import { ASIDE, STAGED } from '../staging.ts';

/** A table of which no row can be read was probably mapped wrongly. */
export async function askIfAllRejected(scratch: Scratch, plan: Plan, fileNo: number): Promise<void> {
  if ((await scratch.count(`${STAGED} WHERE file_no = ${fileNo}`)) > 0) return;
  const [first] = await scratch.rows<{ code: MessageCode; line: number; cell: string | null }>(
    `SELECT code, line, cell FROM ${ASIDE} WHERE file_no = ${fileNo} AND kind = 'rejected' ORDER BY row_no LIMIT 1`,
  );
  if (!first) return;
  const { code, line, cell } = first;
  const field = code === 'rowWithoutDate' ? 'date' : code === 'rowWithoutFlow' ? 'flow' : 'valueUsd';
  const codes = { date: 'noUsableDate', flow: 'noUsableFlow', valueUsd: 'noUsableAmount' } as const;
  ask(plan, codes[field], { line, cell: cell ?? '' }, { kind: 'missing', field });
}
