import { AppError } from '../../../contract/catalogue.ts';
import type { Db } from '../../db/index.ts';

/** An order may be paid late even after it was canceled, and must then still find what it gives and to whom. */
export async function refuseIfOrdered(db: Db, key: 'memberTypeId' | 'enterpriseId', id: number): Promise<void> {
  const line = await db
    .selectFrom('order_lines')
    .select('order_id')
    .where((row) => row.or([',', '}'].map((end) => row('grants', 'like', `%"${key}":${id}${end}%`))))
    .executeTakeFirst();
  if (line) throw new AppError('stillInUse');
}
