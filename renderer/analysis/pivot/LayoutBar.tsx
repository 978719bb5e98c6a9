import { Button, Checkbox, MenuDivider, MenuItem } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { Locale } from '../../../contract/core/messages.ts';
import { isFieldRef, type Grouping } from '../../../contract/trade/field-refs.ts';
import { fieldLabel } from '../../../contract/trade/labels.ts';
import {
  FORM_LABELS,
  formsOf,
  MAX_FIELDS_ACROSS,
  MAX_FIELDS_DOWN,
  MAX_PIVOT_VALUES,
  MEASURE_LABELS,
  PIVOT_FORMS,
  PIVOT_ORDERS,
  type PivotLayout,
  type PivotMeasure,
  type PivotValue,
} from '../../../contract/trade/pivot.ts';
import { useLocale } from '../../client/i18n.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { PopoverButton } from '../../ui/PopoverButton.tsx';
import { FieldItems, useScope } from '../panels/index.ts';
import { KEEP_CHOICES, valueId } from '../../../presentation/pivot/layout-url.ts';

interface LayoutProps {
  layout: PivotLayout;
  onChange: (change: Partial<PivotLayout> | ((current: PivotLayout) => Partial<PivotLayout>)) => void;
}

const LIMITS = { down: MAX_FIELDS_DOWN, across: MAX_FIELDS_ACROSS };
const MEASURES = Object.keys(MEASURE_LABELS) as PivotMeasure[];

const measureLabel = (measure: PivotValue['measure'], locale: Locale): string =>
  isFieldRef(measure) ? fieldLabel(measure, locale) : MEASURE_LABELS[measure][locale];

function Axis({ name, layout, onChange }: LayoutProps & { name: 'down' | 'across' }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const other = name === 'down' ? 'across' : 'down';
  const fields = layout[name];
  const without = (field: Grouping): Grouping[] => fields.filter((kept) => kept !== field);
  return (
    <div className="toolbar pivot-axis" role="group" aria-label={t(`pivot.${name}`)}>
      <span className="muted">{t(`pivot.${name}`)}</span>
      {fields.map((field, place) => (
        <MenuButton key={field} size="small" variant="outlined" text={fieldLabel(field, locale)}>
          <MenuItem
            icon="arrow-left"
            text={t('pivot.moveEarlier')}
            disabled={place === 0}
            onClick={() => onChange({ [name]: without(field).toSpliced(place - 1, 0, field) })}
          />
          <MenuItem
            icon="swap-horizontal"
            text={t(`pivot.moveTo.${other}`)}
            disabled={layout[other].length >= LIMITS[other]}
            onClick={() => onChange({ [name]: without(field), [other]: [...layout[other], field] })}
          />
          <MenuItem icon="cross" text={t('pivot.remove')} onClick={() => onChange({ [name]: without(field) })} />
        </MenuButton>
      ))}
      <MenuButton icon="plus" size="small" label={t(`pivot.add.${name}`)} disabled={fields.length >= LIMITS[name]}>
        <FieldItems
          except={[...fields, ...layout[other]]}
          onPick={(field) => onChange({ [name]: [...fields, field] })}
        />
      </MenuButton>
    </div>
  );
}

/** A price comes with its coverage, which the user may take away again. */
function withValue(values: PivotValue[], value: PivotValue): PivotValue[] {
  const needsCoverage = valueId(value) === 'price' && !values.some(({ measure }) => measure === 'priceCoverage');
  const coverage: PivotValue[] = needsCoverage ? [{ measure: 'priceCoverage', as: 'amount' }] : [];
  return [...values, value, ...coverage].slice(0, MAX_PIVOT_VALUES);
}

function ValueChooser({ layout: { values }, onChange }: LayoutProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const added = useScope()
    .fields.offered('figure')
    .map(({ ref }) => ref);
  const measures = new Set([...MEASURES, ...added, ...values.map(({ measure }) => measure)]);
  const box = (value: PivotValue) => {
    const isOther = (one: PivotValue): boolean => valueId(one) !== valueId(value);
    const others = values.filter(isOther);
    const isChosen = others.length < values.length;
    return (
      <Checkbox
        aria-label={`${measureLabel(value.measure, locale)}: ${FORM_LABELS[value.as][locale]}`}
        checked={isChosen}
        disabled={isChosen ? others.length === 0 : values.length >= MAX_PIVOT_VALUES}
        onChange={() =>
          onChange((now) => ({ values: isChosen ? now.values.filter(isOther) : withValue(now.values, value) }))
        }
      />
    );
  };
  return (
    <table className="plain-table pivot-values" aria-label={t('pivot.measures')}>
      <thead>
        <tr>
          <th>{t('pivot.measures')}</th>
          {PIVOT_FORMS.map((as) => (
            <th key={as}>{FORM_LABELS[as][locale]}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...measures].map((measure) => (
          <tr key={measure}>
            <th scope="row">{measureLabel(measure, locale)}</th>
            {PIVOT_FORMS.map((as) => (
              <td key={as}>{formsOf(measure).includes(as) && box({ measure, as })}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Chooses the fields down and across, the measures, and how the rows are cut and ordered. */
export function LayoutBar({
  heat,
  onHeat,
  ...props
}: LayoutProps & { heat: boolean; onHeat: (heat: boolean) => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { layout, onChange } = props;
  const [first, ...more] = layout.values;
  const tick = (isOn: boolean) => (isOn ? 'tick' : 'blank');
  return (
    <section className="panel pivot-layout" aria-label={t('pivot.layout')}>
      <Axis name="down" {...props} />
      <Button
        variant="minimal"
        size="small"
        icon="swap-horizontal"
        aria-label={t('pivot.swap')}
        title={t('pivot.swap')}
        disabled={layout.down.length > MAX_FIELDS_ACROSS}
        onClick={() => onChange({ down: layout.across, across: layout.down })}
      />
      <Axis name="across" {...props} />
      <div className="toolbar">
        <span className="muted">{t('pivot.measures')}</span>
        <PopoverButton
          content={() => (
            <div className="pivot-chooser">
              <ValueChooser {...props} />
            </div>
          )}
        >
          <Button
            size="small"
            variant="outlined"
            endIcon="caret-down"
            title={t('pivot.chooseMeasures')}
            text={first && measureLabel(first.measure, locale) + (more.length > 0 ? ` +${more.length}` : '')}
          />
        </PopoverButton>
      </div>
      <div className="toolbar pivot-options">
        <Checkbox
          inline
          label={t('pivot.subtotals')}
          checked={layout.subtotals}
          onChange={() => onChange({ subtotals: !layout.subtotals })}
        />
        <Checkbox inline label={t('pivot.heat')} checked={heat} onChange={() => onHeat(!heat)} />
        <MenuButton size="small" text={t('pivot.largest', { keep: layout.keep })}>
          <MenuDivider title={t('pivot.keep')} />
          {KEEP_CHOICES.map((keep) => (
            <MenuItem
              key={keep}
              icon={tick(keep === layout.keep)}
              text={t('pivot.largest', { keep })}
              onClick={() => onChange({ keep })}
            />
          ))}
          <MenuDivider title={t('pivot.order')} />
          {PIVOT_ORDERS.map((order) => (
            <MenuItem
              key={order}
              icon={tick(order === layout.order)}
              text={t(`pivot.orders.${order}`)}
              onClick={() => onChange({ order })}
            />
          ))}
        </MenuButton>
      </div>
    </section>
  );
}
