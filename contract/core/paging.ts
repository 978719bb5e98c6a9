import { z } from 'zod';

export const MAX_PAGE_SIZE = 200;

/** The query of every paged list. Pages count from 1. */
export const pageFields = {
  pageNum: z.coerce.number<number>().int().min(1).max(1e6).default(1),
  pageSize: z.coerce.number<number>().int().min(1).max(MAX_PAGE_SIZE).default(10),
};

export interface PageQuery {
  pageNum: number;
  pageSize: number;
}

/** The output of a `spread` call that lists. */
export function pageOf<Row extends z.ZodType>(row: Row) {
  return z.object({ total: z.number(), rows: z.array(row) });
}

/** A row's id in a path, a query or a body. */
export const idSchema = z.coerce.number<number>().int().min(1);
