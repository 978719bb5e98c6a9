import { Checkbox } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { z } from 'zod';
import { WATCH_EVENTS, watchFormSchema, type WatchEvent } from '../../../contract/analysis/alerts/index.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { useCall } from '../../client/api/index.ts';
import { useFilterCaption } from '../filter-bar/index.ts';
import { CheckField, FormDialog, InputField, useForm } from '../../ui/form/index.ts';

type WatchForm = z.output<typeof watchFormSchema>;

/** In one buyer's records only the suppliers come and go, and in one seller's only the customers. */
export function eventsFor({ include }: Filter): WatchEvent[] {
  const isFixed = (event: WatchEvent): boolean =>
    (event.endsWith('Supplier') && include?.exporter?.length === 1) ||
    (event.endsWith('Customer') && include?.importer?.length === 1);
  return WATCH_EVENTS.filter((event) => !isFixed(event));
}

interface WatchDialogProps {
  title: string;
  filter: Filter;
  initial: WatchForm;
  save: (form: WatchForm) => Promise<unknown>;
  onClose: () => void;
}

export function WatchDialog({ title, filter, initial, save, onClose }: WatchDialogProps) {
  const { t } = useTranslation();
  const canMail = useCall('watches', {}, { quiet: true }).data?.canMail;
  const caption = useFilterCaption(filter);
  const form = useForm({
    schema: watchFormSchema,
    initial: { ...initial, threshold: String(initial.threshold), quietMonths: String(initial.quietMonths) },
    prepare: ({ threshold, quietMonths, ...typed }) => ({
      ...typed,
      threshold: typed.events.includes('priceMove') ? Number(threshold.replace(/\s*%\s*$/, '')) : initial.threshold,
      quietMonths: typed.events.some((event) => event.startsWith('lost')) ? Number(quietMonths) : initial.quietMonths,
    }),
    submit: (input) => save(input).then(onClose),
  });
  const { value: events, onValueChange: setEvents, fault } = form.field('events');
  return (
    <FormDialog title={title} action={t('common.save')} form={form} onClose={onClose}>
      <p className="muted">{t('boards.watch.explained', { records: caption || t('boards.everything') })}</p>
      <InputField label={t('boards.name')} autoFocus {...form.field('name')} />
      <fieldset className="watch-events">
        <legend>{t('boards.watch.tellMe')}</legend>
        {eventsFor(filter).map((event) => (
          <Checkbox
            key={event}
            label={t(`boards.events.${event}`)}
            checked={events.includes(event)}
            onChange={({ target }) =>
              setEvents(WATCH_EVENTS.filter((one) => (one === event ? target.checked : events.includes(one))))
            }
          />
        ))}
        {fault && <p role="alert">{fault}</p>}
      </fieldset>
      <div className="field-pair">
        {events.some((event) => event.startsWith('lost')) && (
          <InputField label={t('boards.watch.quietMonths')} inputMode="numeric" {...form.field('quietMonths')} />
        )}
        {events.includes('priceMove') && (
          <InputField label={t('boards.watch.threshold')} inputMode="decimal" {...form.field('threshold')} />
        )}
      </div>
      {canMail && <CheckField {...form.field('mail')}>{t('boards.watch.mail')}</CheckField>}
    </FormDialog>
  );
}
