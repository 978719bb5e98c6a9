import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { DOUBTS } from '../../../contract/trade/doubts.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { sql } from '../../sql/index.ts';
import type { Reader } from '../gate/reader.ts';
import { ORIGIN, summedRows } from '../sources/summed-rows.ts';

const NAMED = 3;

function listed(names: string[]): string {
  const distinct = [...new Set(names)];
  return [...distinct.slice(0, NAMED), ...(distinct.length > NAMED ? ['…'] : [])].join(', ');
}

/** The doubts about the files that the selected, held records came from. */
export async function notesOnDoubts(reader: Reader, filter: Filter, showFiles: boolean): Promise<Message[]> {
  const doubtful = reader.snapshot.files.filter(({ doubts }) => doubts.length > 0);
  if (doubtful.length === 0) return [];
  const rows = await reader.rows<{ dataset: string; import_id: number; file_no: number }>(
    sql`SELECT DISTINCT dataset, import_id, file_no FROM ${summedRows(reader, [ORIGIN], filter)}
     WHERE import_id IN (${[...new Set(doubtful.map(({ importId }) => importId))]}) ORDER BY ALL`,
  );
  const files = new Map(doubtful.map((file) => [`${file.importId}/${file.fileNo}`, file]));
  const used = rows.flatMap(({ dataset, import_id, file_no }) => {
    const file = files.get(`${import_id}/${file_no}`);
    return file ? [{ ...file, dataset }] : [];
  });
  return DOUBTS.flatMap((doubt) => {
    const own = used.filter(({ doubts }) => doubts.includes(doubt));
    if (own.length === 0) return [];
    const datasets = listed(own.map(({ dataset }) => `"${dataset}"`));
    return message(doubt, { sources: showFiles ? `${datasets} (${listed(own.map(({ name }) => name))})` : datasets });
  });
}
