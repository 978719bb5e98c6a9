import { useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { NameKind } from '../../../contract/trade/merges.ts';
import { useAction, useCall } from '../../client/api/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';

export interface Search {
  /** From 0 to 1. */
  progress: number;
  /** Why it ended without suggestions. */
  problem?: string;
  start: () => void;
}

/** Starts the job that looks for alike names whenever the records have changed since the last one, and follows it. */
export function useSearch(kind: NameKind, isDue: boolean): Search {
  const { t } = useTranslation();
  const locale = useLocale();
  const { run, failure } = useAction('findNames');
  const [id, setId] = useState<string>();
  const job = useCall('job', id ? { id } : null, { quiet: true }).data;
  const title = t(`names.searching.${kind}`);
  const start = (): void => void run({ kind, title }).then((started) => setId(started?.id));

  const wasStarted = useRef(false);
  useEffect(() => {
    if (isDue && !wasStarted.current) start();
    wasStarted.current = isDue;
  });
  const hasEnded = failure !== undefined || job?.status === 'failed' || job?.status === 'canceled';
  const problem = job?.error ? translateMessage(job.error, locale) : t('names.stopped');
  return { progress: job?.progress ?? 0, problem: hasEnded ? problem : undefined, start };
}
