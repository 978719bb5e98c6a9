import { Button, Icon, MenuItem } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { FLOWS } from '../../../contract/trade/fields.ts';
import { FIELD_LABELS, FLOW_LABELS } from '../../../contract/trade/labels.ts';
import { useCall } from '../../client/api/index.ts';
import { usePresentNames } from '../../client/fields.ts';
import { useFilter, useFilterEdit, withValues } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { formatNumber } from '../../client/format.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { PopoverButton } from '../../ui/PopoverButton.tsx';
import { Switcher } from '../../ui/Switcher.tsx';
import { useGoods, useMeantDates } from './captions.ts';
import { chipsOf, type Chip } from '../../../presentation/filter/chips.ts';
import { FieldEditor } from './FieldEditor.tsx';
import { FieldMenu } from './FieldMenu.tsx';
import { PeriodButton } from './PeriodEditor.tsx';
import { SearchBox } from './SearchBox.tsx';

const FLOW_CHOICES = ['both', ...FLOWS] as const;

function FlowSwitcher() {
  const { t } = useTranslation();
  const locale = useLocale();
  const flows = useFilter().include?.flow;
  const editFilter = useFilterEdit();
  return (
    <Switcher
      label={FIELD_LABELS.flow[locale]}
      options={FLOW_CHOICES}
      labelOf={(flow) => (flow === 'both' ? t('filter.bothFlows') : FLOW_LABELS[flow][locale])}
      value={FLOWS.find((flow) => flows?.length === 1 && flows[0] === flow) ?? 'both'}
      onChange={(flow) => editFilter((filter) => withValues(filter, 'flow', flow === 'both' ? [] : [flow]))}
    />
  );
}

function DatasetMenu() {
  const { t } = useTranslation();
  const datasets = useCall('holdings', {}, { quiet: true }).data?.datasets ?? [];
  const chosen = useFilter().include?.dataset ?? [];
  const editFilter = useFilterEdit();
  if (datasets.length < 2) return null;
  const choose = (names: string[]): void => editFilter((filter) => withValues(filter, 'dataset', names));
  return (
    <MenuButton
      icon="database"
      variant="outlined"
      text={chosen.length > 0 ? t('filter.dataset') : t('filter.allDatasets')}
    >
      <MenuItem icon={chosen.length > 0 ? 'blank' : 'tick'} text={t('filter.allDatasets')} onClick={() => choose([])} />
      {datasets.map(({ name, records }) => (
        <MenuItem
          key={name}
          icon={chosen.includes(name) ? 'tick' : 'blank'}
          text={name}
          label={formatNumber(records)}
          onClick={() => choose([name])}
        />
      ))}
    </MenuButton>
  );
}

function FilterChip({ chip: { subject, side, name, text, remove } }: { chip: Chip }) {
  const { t } = useTranslation();
  const editFilter = useFilterEdit();
  return (
    <li className="chip" data-side={side}>
      <PopoverButton content={(close) => <FieldEditor subject={subject} side={side} onDone={close} />}>
        <button type="button" className="chip-text ellipsis" title={text}>
          <span className="chip-name">{name}</span> {text}
        </button>
      </PopoverButton>
      <button type="button" aria-label={t('filter.remove', { name })} onClick={() => editFilter(remove)}>
        <Icon icon="small-cross" size={14} />
      </button>
    </li>
  );
}

/** The one filter of every analysis view. Its state is the address. `children` are further controls at its end. */
export function FilterBar({ children }: { children?: ReactNode }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const filter = useFilter();
  const editFilter = useFilterEdit();
  usePresentNames();
  const chips = chipsOf(filter, locale, useGoods(filter), useMeantDates(filter));
  return (
    <search className="filter-bar panel" aria-label={t('filter.title')}>
      <div className="toolbar">
        <SearchBox />
        <FlowSwitcher />
        <DatasetMenu />
        <PeriodButton filter={filter} />
        <PopoverButton placement="bottom-end" content={(close) => <FieldMenu onDone={close} />}>
          <Button variant="outlined" icon="filter" endIcon="caret-down" text={t('filter.add')} />
        </PopoverButton>
        {children}
      </div>
      {chips.length > 0 && (
        <div className="chips">
          <ul aria-label={t('filter.active')}>
            {chips.map((chip) => (
              <FilterChip key={[chip.subject, chip.side, chip.name].join()} chip={chip} />
            ))}
          </ul>
          <Button variant="minimal" size="small" text={t('filter.clearAll')} onClick={() => editFilter(() => ({}))} />
        </div>
      )}
    </search>
  );
}
