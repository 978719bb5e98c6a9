import { Button, FormGroup, HTMLSelect, InputGroup, Menu, MenuItem } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { PERIOD_FIELDS } from '../../../contract/trade/fields.ts';
import { isMonth, monthSpan, timeKey } from '../../../contract/trade/periods.ts';
import { monthSchema, type Filter } from '../../../contract/trade/query.ts';
import { useCall } from '../../client/api/index.ts';
import { useFilter, useFilterEdit } from '../../client/filter/index.ts';
import { EditorForm } from './EditorForm.tsx';
import { monthName } from '../../../contract/analysis/indicators/wording.ts';
import {
  isFiscal,
  monthsOfRelative,
  RELATIVE_PERIODS,
  type RelativePeriod,
} from '../../../contract/trade/relative-periods.ts';
import { periodText } from '../../../presentation/filter/chips.ts';
import { useLocale } from '../../client/i18n.ts';
import { usualFiscalStart } from '../../client/remembered.ts';
import { moveMenuFocus } from '../../ui/MenuButton.tsx';
import { PopoverButton } from '../../ui/PopoverButton.tsx';
import { useMeantDates } from './captions.ts';

const ENDS = ['from', 'to'] as const;
/** Yearly figures have none of these. */
const SHORT: RelativePeriod[] = ['last-month', 'last-3-months', 'ytd', 'fiscal-ytd'];
const YEARS_OFFERED = 12;

/** Takes `2024`, `2024-3`, `2024/03`, `202403` or `2024年3月`. It gives `null` for anything else. */
function monthOf(text: string, end: 'from' | 'to'): string | null | undefined {
  const typed = text.normalize('NFKC').trim();
  if (!typed) return undefined;
  const [, year, month] = /^(\d{4})[-/.年]?(\d\d?)?月?$/.exec(typed) ?? [];
  if (!year) return null;
  return monthSchema.safeParse(month ? `${year}-${month.padStart(2, '0')}` : monthSpan(year)[end]).data ?? null;
}

const MONTHS = Array.from({ length: 12 }, (_, index) => index + 1);

/** Periods that follow the data, and not today's date, since customs figures come months late. Then single years. */
function Presets({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const shared = useFilter();
  const editFilter = useFilterEdit();
  const { from, to, period, ...timeless } = shared;
  const [fiscalStart, setFiscalStart] = useState(shared.fiscalStart ?? usualFiscalStart.read());
  const covered = useCall('selection', { filter: timeless }, { quiet: true }).data?.covered ?? [];
  const latest = useCall('selection', { filter: { ...timeless, period: 'last-month' } }, { quiet: true }).data?.dates
    .to;
  const years = [...new Set(covered.map((one) => timeKey(one, 'year')))].reverse().slice(0, YEARS_OFFERED);
  const choose = (dates: Filter): void => {
    editFilter((filter) => ({ ...filter, from: undefined, to: undefined, period: undefined, ...dates }));
    onDone();
  };
  const offered = RELATIVE_PERIODS.filter(
    (one) =>
      (fiscalStart !== 1 || !isFiscal(one)) && (covered.some(isMonth) || covered.length === 0 || !SHORT.includes(one)),
  );
  return (
    <>
      <Menu size="small" className="relative-periods" aria-label={t('filter.following')} onKeyDown={moveMenuFocus}>
        {offered.map((one) => (
          <MenuItem
            key={one}
            active={one === period}
            text={t(`filter.periods.${one}`)}
            label={latest && periodText(monthsOfRelative(one, latest, fiscalStart), locale)}
            shouldDismissPopover={false}
            onClick={() => choose({ period: one, ...(isFiscal(one) && { fiscalStart }) })}
          />
        ))}
      </Menu>
      <FormGroup inline className="fiscal-start" label={t('filter.fiscalStart')} labelFor="fiscal-start">
        <HTMLSelect
          id="fiscal-start"
          minimal
          value={fiscalStart}
          options={MONTHS.map((value) => ({ value, label: monthName(value, locale) }))}
          onChange={({ target }) => {
            const month = Number(target.value);
            setFiscalStart(month);
            usualFiscalStart.write(month);
            editFilter((filter) => ({ ...filter, fiscalStart: month === 1 ? undefined : month }));
          }}
        />
      </FormGroup>
      <div className="period-presets">
        {years.map((year) => (
          <Button
            key={year}
            size="small"
            variant="outlined"
            text={year}
            active={!period && monthSpan(year).from === from && monthSpan(year).to === to}
            onClick={() => choose(monthSpan(year))}
          />
        ))}
      </div>
    </>
  );
}

export function PeriodEditor({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  const present = useFilter();
  const [texts, setTexts] = useState({ from: present.from ?? '', to: present.to ?? '' });
  const months = { from: monthOf(texts.from, 'from'), to: monthOf(texts.to, 'to') };
  const isBackwards = months.from && months.to && months.from > months.to;
  const isUnreadable = months.from === null || months.to === null;
  return (
    <EditorForm
      title={t('filter.period')}
      problem={isUnreadable ? t('filter.notAMonth') : isBackwards ? t('filter.periodBackwards') : undefined}
      apply={(filter) => ({
        ...filter,
        from: months.from ?? undefined,
        to: months.to ?? undefined,
        period: (months.from ?? months.to) ? undefined : filter.period,
      })}
      clear={({ from, to, period, ...filter }) => filter}
      onDone={onDone}
    >
      <Presets onDone={onDone} />
      <div className="form-row">
        {ENDS.map((end) => (
          <FormGroup key={end} label={t(`filter.${end}`)} labelFor={`period-${end}`}>
            <InputGroup
              id={`period-${end}`}
              autoComplete="off"
              autoFocus={end === 'from'}
              placeholder={t('filter.monthPattern')}
              intent={months[end] === null ? 'danger' : 'none'}
              value={texts[end]}
              onValueChange={(text) => setTexts({ ...texts, [end]: text })}
            />
          </FormGroup>
        ))}
      </div>
    </EditorForm>
  );
}

/** Names the filter's period, with the months that a relative one now means, and opens its editor. */
export function PeriodButton({ filter }: { filter: Filter }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const isPicked = PERIOD_FIELDS.some((field) => field in { ...filter.include, ...filter.exclude });
  const text = periodText(filter, locale, useMeantDates(filter)) ?? t(isPicked ? 'filter.period' : 'filter.allTime');
  return (
    <PopoverButton content={(close) => <PeriodEditor onDone={close} />}>
      <Button variant="outlined" icon="calendar" endIcon="caret-down" title={t('filter.period')} text={text} />
    </PopoverButton>
  );
}
