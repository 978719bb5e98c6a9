import { useTranslation } from 'react-i18next';
import { AppError } from '../../../contract/catalogue.ts';
import { instantOf, momentIn } from '../../../contract/content/leads/index.ts';
import { InputField, SelectField, type Binding } from '../../ui/form/index.ts';
import { ownTimeZone } from './parts.tsx';

/** `appointmentTime` is what clocks show in the zone. */
export type TypedTime = Record<'appointmentTime' | 'timeZone', string>;

export function withInstant<Values extends TypedTime>(typed: Values) {
  const instant = instantOf(typed.appointmentTime, typed.timeZone);
  if (typed.appointmentTime && instant === undefined) throw new AppError('timeSkipped', { field: 'appointmentTime' });
  return { ...typed, appointmentTime: instant };
}

export function TimeFields({ field }: { field: (name: keyof TypedTime) => Binding<string> }) {
  const { t } = useTranslation();
  const [time, zone] = [field('appointmentTime'), field('timeZone')];
  const zones = [...new Set([...Intl.supportedValuesOf('timeZone'), 'UTC', zone.value])].sort();
  const instant = instantOf(time.value, zone.value);
  const here = ownTimeZone();
  return (
    <div className="field-pair">
      <InputField
        label={t('leads.demo.time')}
        type="datetime-local"
        hint={instant !== undefined && zone.value !== here && t('leads.demo.here', { time: momentIn(instant, here) })}
        {...time}
      />
      <SelectField
        label={t('leads.demo.zone')}
        options={zones.map((value) => ({ value, label: value.replaceAll('_', ' ') }))}
        {...zone}
      />
    </div>
  );
}
