import { Button } from '@blueprintjs/core';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import type { PageQuery } from '../../contract/core/paging.ts';
import { formatNumber } from '../client/format.ts';

const PAGE = 'pageNum';

/** The address's query, and a way to change it that goes back to the first page. An empty value removes its name. */
export function useListQuery(): [URLSearchParams, (change: Record<string, string | undefined>) => void] {
  const [query, setQuery] = useSearchParams();
  const change = (values: Record<string, string | undefined>): void => {
    // From the address itself, since two changes may come before the next render.
    const next = new URLSearchParams(location.search);
    next.delete(PAGE);
    for (const [name, value] of Object.entries(values)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setQuery(next, { replace: true });
  };
  return [query, change];
}

/** The page that the address names. */
export function usePage(pageSize: number): PageQuery {
  const pageNum = Number(useSearchParams()[0].get(PAGE));
  return { pageNum: Number.isInteger(pageNum) && pageNum > 0 && pageNum < 1e6 ? pageNum : 1, pageSize };
}

export function Pager({ page: { pageNum, pageSize }, total }: { page: PageQuery; total: number }) {
  const { t } = useTranslation();
  const [, change] = useListQuery();
  const last = Math.max(1, Math.ceil(total / pageSize));
  const go = (number: number): void => change({ [PAGE]: number > 1 ? String(number) : undefined });
  useEffect(() => {
    if (pageNum > last) go(last);
  });
  if (total === 0) return null;
  const span = {
    first: formatNumber((pageNum - 1) * pageSize + 1),
    last: formatNumber(Math.min(total, pageNum * pageSize)),
  };
  return (
    <nav className="pager" aria-label={t('kit.pages')}>
      <span className="muted number">{t('kit.span', { ...span, total: formatNumber(total) })}</span>
      <Button
        variant="minimal"
        icon="chevron-left"
        title={t('kit.previous')}
        disabled={pageNum <= 1}
        onClick={() => go(pageNum - 1)}
      />
      <Button
        variant="minimal"
        icon="chevron-right"
        title={t('kit.next')}
        disabled={pageNum >= last}
        onClick={() => go(pageNum + 1)}
      />
    </nav>
  );
}
