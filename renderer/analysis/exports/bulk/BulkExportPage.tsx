import './bulk-export.css';
import { Checkbox, FormGroup, HTMLSelect } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { BUILT_IN_TEMPLATES, EXPORT_FORMATS } from '../../../../contract/analysis/exports/index.ts';
import { isOneOf, type Dimension } from '../../../../contract/trade/fields.ts';
import { FIELD_LABELS } from '../../../../contract/trade/labels.ts';
import type { Selection } from '../../../../contract/trade/query.ts';
import { useCall } from '../../../client/api/index.ts';
import { useChoice, useFilter, useParam } from '../../../client/filter/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { Page } from '../../../ui/Page.tsx';
import { EmptyState, FailedState, LoadingState } from '../../../ui/states.tsx';
import { Picker } from './Picker.tsx';
import { PlanPanel } from './PlanPanel.tsx';
import { withDatesOf } from '../../../../presentation/filter/edit.ts';
import { PeriodButton, useMeantDates } from '../../filter-bar/index.ts';

const AXES = ['product', 'country', 'flow', 'year'] as const;
type Axis = (typeof AXES)[number];

interface ChoiceProps<T extends string> {
  id?: string;
  label: string;
  options: readonly T[];
  labelOf: (option: T) => string;
  choice: [T, (value: T) => void];
}

function Select<T extends string>({ id, label, options, labelOf, choice: [value, set] }: ChoiceProps<T>) {
  return (
    <HTMLSelect
      id={id}
      aria-label={label}
      minimal={id === undefined}
      fill={id !== undefined}
      options={options.map((option) => ({ value: option, label: labelOf(option) }))}
      value={value}
      onChange={(event) => set(event.target.value as T)}
    />
  );
}

function BulkForm({ stated, hasDatasets }: { stated: Selection['stated']; hasDatasets: boolean }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { include = {}, from, to, period, fiscalStart } = useFilter();
  const templates = useCall('exportTemplates', {}).data?.map(({ name }) => name) ?? ['standard'];
  const template = useChoice('template', templates, 'standard');
  const format = useChoice('format', EXPORT_FORMATS, 'xlsx');
  const [splitParam = '', setSplit] = useParam('split');

  const productFields = (['hs4', 'hs6', 'hs2', 'product'] as Dimension[]).filter((field) => stated[field]);
  const countryFields = (['partner', 'reporter'] as Dimension[]).filter((field) => stated[field]);
  const product = useChoice('products', productFields, productFields[0] ?? 'hs4');
  const country = useChoice('countries', countryFields, countryFields[0] ?? 'partner');
  const fields: Record<Axis, Dimension> = { product: product[0], country: country[0], flow: 'flow', year: 'year' };

  // Only what is in sight counts, whatever else the address holds.
  const inSight: Dimension[] = [...Object.values(fields), ...(hasDatasets ? ['dataset' as const] : [])];
  const chosen = {
    ...{ from, to, period, fiscalStart },
    include: Object.fromEntries(inSight.flatMap((field) => (include[field] ? [[field, include[field]]] : []))),
  };
  // Every file is of the same months, though its own records may end earlier.
  const dates = useMeantDates(chosen);
  const filter = dates ? withDatesOf(chosen, { dates }) : chosen;
  const splitAxes = AXES.filter((axis) => splitParam.split(',').includes(axis));
  const toggleSplit = (toggled: Axis): void =>
    setSplit(
      (now = '') => AXES.filter((axis) => (axis === toggled) !== now.split(',').includes(axis)).join(',') || undefined,
    );

  const fieldSelect = (options: Dimension[], choice: typeof product) =>
    options.length > 1 && (
      <Select
        label={t('bulk.listBy')}
        options={options}
        labelOf={(field) => FIELD_LABELS[field][locale]}
        choice={choice}
      />
    );
  return (
    <div className="bulk">
      <Picker
        key={fields.product}
        title={t('bulk.products')}
        field={fields.product}
        filter={filter}
        actions={fieldSelect(productFields, product)}
      />
      <Picker
        key={fields.country}
        title={t('bulk.countries')}
        field={fields.country}
        filter={filter}
        actions={fieldSelect(countryFields, country)}
      />
      <div className="bulk-stack">
        {hasDatasets && <Picker title={t('bulk.datasets')} field="dataset" filter={filter} />}
        <Picker title={t('bulk.flows')} field="flow" filter={filter} />
        <Picker title={t('bulk.years')} field="year" filter={filter} />
      </div>
      <PlanPanel
        choice={{ filter, split: splitAxes.map((axis) => fields[axis]), template: template[0], format: format[0] }}
      >
        <FormGroup label={t('filter.period')}>
          <PeriodButton filter={chosen} />
        </FormGroup>
        <FormGroup label={t('exports.template')} labelFor="bulk-template">
          <Select
            id="bulk-template"
            label={t('exports.template')}
            options={templates}
            labelOf={(name) => (isOneOf(BUILT_IN_TEMPLATES, name) ? t(`exports.templates.${name}`) : name)}
            choice={template}
          />
        </FormGroup>
        <FormGroup label={t('exports.format')} labelFor="bulk-format">
          <Select
            id="bulk-format"
            label={t('exports.format')}
            options={EXPORT_FORMATS}
            labelOf={(one) => t(`exports.formats.${one}`)}
            choice={format}
          />
        </FormGroup>
        <fieldset>
          <legend>{t('bulk.split')}</legend>
          {AXES.map((axis) => (
            <Checkbox
              key={axis}
              inline
              label={t(`bulk.axes.${axis}`)}
              checked={splitAxes.includes(axis)}
              onChange={() => toggleSplit(axis)}
            />
          ))}
        </fieldset>
      </PlanPanel>
    </div>
  );
}

function BulkBody() {
  const { t } = useTranslation();
  const { data, failure, refetch } = useCall('selection', {}, { quiet: true });
  const datasets = useCall('holdings', {}, { quiet: true }).data?.datasets ?? [];
  if (!data) return failure ? <FailedState failure={failure} onRetry={refetch} /> : <LoadingState />;
  if (data.total.records === 0)
    return <EmptyState icon="export" title={t('bulk.empty')} description={t('bulk.emptyText')} />;
  return <BulkForm stated={data.stated} hasDatasets={datasets.length > 1} />;
}

export function BulkExportPage() {
  const { t } = useTranslation();
  return (
    <Page title={t('bulk.title')}>
      <BulkBody />
    </Page>
  );
}
