import { useTranslation } from 'react-i18next';
import { permits } from '../../../contract/core/call.ts';
import {
  actionPermission,
  actionResultSchema,
  editableFields,
  type Resource,
  type Row,
} from '../../../contract/platform/kit/index.ts';
import { api } from '../../client/api/client.ts';
import { useLocale } from '../../client/i18n.ts';
import { useUserInfo } from '../../client/session.ts';
import { useAppDispatch } from '../../client/api/store.ts';
import { toast } from '../../client/toast.ts';
import { setting } from './drafts.ts';
import type { Asking } from './FieldsDialog.tsx';
import { callResource, useMay } from './resource-calls.ts';

/** What the caller may do to a row, or without one to the list. `show` gets a result that is meant to be copied. */
export function useCommands(resource: Resource, show: (text: string) => void): (row?: Row) => Asking[] {
  const { t } = useTranslation();
  const locale = useLocale();
  const dispatch = useAppDispatch();
  const may = useMay(resource);
  const granted = useUserInfo().data?.permissions ?? [];

  return (row) => {
    const sending = (operation: string) => async (values: object, shown?: Row) => {
      const answer = await callResource(resource, operation, {
        ...values,
        ...(shown && { [resource.id]: shown[resource.id], version: shown.version }),
      }).catch((error: unknown) => {
        // The row may have changed without a word to this window.
        dispatch(api.util.invalidateTags(['office']));
        throw error;
      });
      const text = actionResultSchema.safeParse(answer).data?.text;
      if (text) show(text);
      else toast(t('kit.done'));
    };
    const offered = (ability: 'add' | 'edit' | 'remove', asking: Omit<Asking, 'submit'>): Asking[] =>
      resource.can.includes(ability) && may(ability) ? [{ ...asking, submit: sending(ability) }] : [];
    const actions = Object.entries(resource.actions)
      .filter(([, action]) => permits(granted, actionPermission(resource, action)))
      .filter(([, { whole, when }]) => (row ? !whole && (when?.(row) ?? true) : whole))
      .map(([name, { label, explanation, danger, fields, when, draftBy }]) => ({
        title: label[locale],
        action: label[locale],
        explanation: explanation[locale],
        danger,
        fields,
        row,
        ...(row && !when && setting(fields, row)),
        draft: draftBy && { operation: `${name}Draft`, by: draftBy },
        submit: sending(name),
      }));

    if (!row)
      return [...actions, ...offered('add', { title: t('kit.add'), action: t('common.save'), fields: resource.form })];
    return [
      ...offered('edit', {
        title: t('kit.edit'),
        action: t('common.save'),
        fields: editableFields(resource),
        row,
        onlyChanges: true,
        needsChange: true,
      }),
      ...actions,
      ...offered('remove', {
        title: t('common.delete'),
        action: t('common.delete'),
        explanation: t('kit.deleteExplained'),
        danger: true,
        fields: {},
        row,
      }),
    ];
  };
}
