import { openZip } from '../../engine/import/read/zip.ts';
import type { Totals } from './totals.ts';

/** Counts and adds the numbers in a workbook's column of values. A full reader would take minutes over millions of rows. */
export async function totalsOfWorkbook(path: string, column = 'T'): Promise<Totals> {
  const cell = new RegExp(`<c r="${column}\\d+"[^>]*><v>([\\d.]+)<`, 'g');
  const zip = await openZip({ key: path, name: path, path });
  let [records, cents] = [0, 0];
  try {
    for (const entry of zip.entries.filter(({ name }) => name.includes('worksheets/'))) {
      let rest = '';
      for await (const chunk of entry.read()) {
        const text = rest + chunk.toString('latin1');
        const end = Math.max(0, text.lastIndexOf('</row>'));
        for (const [, value] of text.slice(0, end).matchAll(cell)) {
          records++;
          cents += Math.round(Number(value) * 100);
        }
        rest = text.slice(end);
      }
    }
  } finally {
    zip.close();
  }
  return { records, valueUsd: cents / 100 };
}
