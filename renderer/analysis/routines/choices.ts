import type { RoutineItem, RoutineTrigger } from '../../../contract/analysis/routines/index.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { IMPORT_PERMISSION } from '../../../contract/data/imports/index.ts';
import { TRADE_SOURCES } from '../../../contract/data/sources/index.ts';
import { isOneOf } from '../../../contract/trade/fields.ts';
import { useCall } from '../../client/api/index.ts';
import { I18N, useLocale } from '../../client/i18n.ts';
import { usePermission } from '../../client/session.ts';

interface Choice<Value> {
  key: string;
  label: string;
  value: Value;
}

export interface Choices {
  /** Each board and saved view, as an item that starts from it. */
  subjects: (Choice<RoutineItem> & { name: string })[];
  /** Each folder and source that a routine can follow. */
  feeds: Choice<Pick<Extract<RoutineTrigger, { kind: 'data' }>, 'folderId' | 'source'>>[];
  templates: string[];
}

export const keyOfItem = (item: RoutineItem): string =>
  item.kind === 'board' ? `board:${item.boardId}` : `view:${item.viewId}`;

export const keyOfTrigger = (trigger: RoutineTrigger): string =>
  trigger.kind === 'schedule'
    ? trigger.every
    : trigger.folderId
      ? `folder:${trigger.folderId}`
      : (trigger.source ?? 'any');

const lastPart = (path: string): string => path.replace(/^.*[\\/](?=.)/, '');

/** What the user's routines can be made of, once it is known. */
export function useChoices(canUseFolders: boolean): Choices | undefined {
  const language = useLocale();
  const { t } = I18N[language];
  const quiet = { quiet: true };
  const staff = usePermission(IMPORT_PERMISSION) ? {} : null;
  const boards = useCall('boards', {}, quiet).data;
  const views = useCall('savedViews', {}, quiet).data;
  const templates = useCall('exportTemplates', {}, quiet).data;
  const folders = useCall('followedFolders', canUseFolders ? {} : null, quiet).data ?? [];
  const fetched = useCall('fetchedSelections', staff, quiet).data ?? [];
  const sources = useCall('sources', staff, quiet).data ?? [];
  if (!boards || !views || !templates) return undefined;
  const labelOf = (path: string): string =>
    folders.filter((other) => lastPart(other.path) === lastPart(path)).length > 1 ? path : lastPart(path);
  const subject = (name: string, label: string, value: RoutineItem) => ({ key: keyOfItem(value), name, label, value });
  return {
    subjects: [
      ...boards.map(({ name, boardId }) => subject(name, name, { kind: 'board', boardId, format: 'pptx', language })),
      ...views.map(({ name, viewId }) =>
        subject(name, t('routines.recordsOf', { name }), {
          kind: 'view',
          viewId,
          format: 'xlsx',
          template: 'standard',
        }),
      ),
    ],
    feeds: [
      ...folders.map(({ folderId, path }) => ({
        key: `folder:${folderId}`,
        label: labelOf(path),
        value: { folderId },
      })),
      ...sources.flatMap(({ id, name }) =>
        isOneOf(TRADE_SOURCES, id) && fetched.some(({ selection }) => selection.source === id)
          ? { key: id, label: name[language], value: { source: id } }
          : [],
      ),
    ],
    templates: templates.map(({ name }) => name),
  };
}

export const hourText = (hour: number): string => `${String(hour).padStart(2, '0')}:00`;

/** 2024 began on a Monday. */
export const weekdayText = (weekday: number, locale: Locale): string =>
  new Date(2024, 0, weekday).toLocaleDateString(locale, { weekday: 'long' });

export function triggerText(trigger: RoutineTrigger, { feeds }: Choices, locale: Locale): string {
  const { t } = I18N[locale];
  if (trigger.kind === 'schedule') {
    const { every, day, weekday, hour } = trigger;
    return t(`routines.timetables.${every}`, { day, weekday: weekdayText(weekday, locale), time: hourText(hour) });
  }
  const key = keyOfTrigger(trigger);
  const from = feeds.find((feed) => feed.key === key)?.label ?? trigger.source ?? t('routines.goneFolder');
  return key === 'any' ? t('routines.triggers.any') : t('routines.triggers.from', { from });
}
