import { Button, HTMLSelect } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { timetableSchema, type RoutineTrigger } from '../../../contract/analysis/routines/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { FollowDialog } from '../../data/folders/index.ts';
import { Field, SelectField, type Binding } from '../../ui/form/index.ts';
import { hourText, keyOfTrigger, triggerText, weekdayText, type Choices } from './choices.ts';

const QUIET_MINUTES = [0, 1, 15, 60, 360, 1440];
const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, index) => from + index);

interface TriggerFieldsProps extends Binding<RoutineTrigger> {
  choices: Choices;
  canFollow: boolean;
}

export function TriggerFields({ value: trigger, onValueChange, fault, choices, canFollow }: TriggerFieldsProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [isFollowing, setFollowing] = useState(false);
  const onData = { kind: 'data', quietMinutes: trigger.kind === 'data' ? trigger.quietMinutes : 1 } as const;
  const timetable =
    trigger.kind === 'schedule' ? trigger : ({ kind: 'schedule', weekday: 1, day: 1, hour: 8 } as const);
  const offered: RoutineTrigger[] = [
    onData,
    ...choices.feeds.map(({ value }) => ({ ...onData, ...value })),
    ...timetableSchema.shape.every.options.map((every) => ({ ...timetable, every })),
  ];
  const byKey = new Map([...offered, trigger].map((one) => [keyOfTrigger(one), one]));
  const options = [...byKey].map(([value, one]) => ({
    value,
    label: one.kind === 'data' ? triggerText(one, choices, locale) : t(`routines.triggers.${one.every}`),
  }));

  const waitText = (minutes: number): string =>
    minutes === 0
      ? t('routines.seconds')
      : (minutes % 60 ? minutes : minutes / 60).toLocaleString(locale, {
          style: 'unit',
          unit: minutes % 60 ? 'minute' : 'hour',
          unitDisplay: 'long',
        });
  const number = (name: string, value: number, values: number[], textOf: (value: number) => string) => ({
    name,
    value: String(value),
    fault: undefined,
    options: [...new Set([...values, value])].map((one) => ({ value: String(one), label: textOf(one) })),
    onValueChange: (chosen: string) => onValueChange({ ...trigger, [name]: Number(chosen) }),
  });
  const quietMinutes = number('quietMinutes', onData.quietMinutes, QUIET_MINUTES, waitText);
  const weekday = number('weekday', timetable.weekday, range(1, 7), (one) => weekdayText(one, locale));
  const day = number('day', timetable.day, range(1, 31), String);
  const hour = number('hour', timetable.hour, range(0, 23), hourText);

  return (
    <>
      <Field label={t('routines.when')} fault={fault}>
        {(control) => (
          <div className="field-line">
            <HTMLSelect
              fill
              {...control}
              options={options}
              value={keyOfTrigger(trigger)}
              onChange={({ target }) => onValueChange(byKey.get(target.value) ?? trigger)}
            />
            {canFollow && <Button icon="folder-new" text={t('folders.follow')} onClick={() => setFollowing(true)} />}
          </div>
        )}
      </Field>
      {trigger.kind === 'data' ? (
        <SelectField label={t('routines.quiet')} hint={t('routines.quietHint')} {...quietMinutes} />
      ) : (
        <div className="field-pair">
          {trigger.every === 'week' && <SelectField label={t('routines.weekday')} {...weekday} />}
          {trigger.every === 'month' && <SelectField label={t('routines.day')} {...day} />}
          <SelectField label={t('routines.hour')} {...hour} />
        </div>
      )}
      {isFollowing && (
        <FollowDialog
          onFollowed={(folderId) => onValueChange({ ...onData, folderId })}
          onClose={() => setFollowing(false)}
        />
      )}
    </>
  );
}
