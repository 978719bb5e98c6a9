import { hash } from 'node:crypto';
import { readPeriodHeader } from '../values/period-headers.ts';
import type { Table } from './table.ts';
import { squeeze } from '../values/text.ts';

/** The same for files with the same headers, in any order or case, whatever periods run across them. */
export function layoutKeyOf({ columns, layout }: Table): string {
  const labels = columns.map(({ plainLabel }) => plainLabel);
  const names = new Set(labels.map((label) => squeeze(readPeriodHeader(label)?.rest ?? label)).filter(Boolean));
  const key = names.size > 0 ? [...names].sort().join() : String(columns.length);
  return layout?.name ?? hash('sha1', key).slice(0, 16);
}
