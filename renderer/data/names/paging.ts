import type { PageQuery } from '../../../contract/core/paging.ts';
import { usePage } from '../../ui/Pager.tsx';

const PAGE_SIZE = 25;

export function useListPage(): { page: PageQuery; offset: number; limit: number } {
  const page = usePage(PAGE_SIZE);
  return { page, offset: (page.pageNum - 1) * PAGE_SIZE, limit: PAGE_SIZE };
}
