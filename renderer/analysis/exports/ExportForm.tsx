import { Button, Checkbox, DialogBody, DialogFooter, FormGroup, InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { z } from 'zod';
import { LOCALES } from '../../../contract/core/messages.ts';
import {
  EXPORT_FORMATS,
  exportFormatSchema,
  FULL_TEMPLATE,
  MAX_SUMMARIES,
  type ExportLayout,
} from '../../../contract/analysis/exports/index.ts';
import { isFieldRef, type FieldRef } from '../../../contract/trade/field-refs.ts';
import type { Dimension } from '../../../contract/trade/fields.ts';
import { fieldLabel } from '../../../contract/trade/labels.ts';
import type { Filter, RecordSort } from '../../../contract/trade/query.ts';
import type { RecordColumn } from '../../../contract/trade/record.ts';
import type { Units } from '../../../contract/trade/units.ts';
import { useCall } from '../../client/api/index.ts';
import { useFields } from '../../client/fields.ts';
import { useLocale } from '../../client/i18n.ts';
import { stored } from '../../client/storage.ts';
import { safeFileName } from '../../ui/file-name.ts';
import { useFilterCaption } from '../filter-bar/index.ts';
import { formatMoney } from '../../client/format.ts';
import { FailedState, LoadingState } from '../../ui/states.tsx';
import { Switcher } from '../../ui/Switcher.tsx';
import { ColumnList } from './ColumnList.tsx';
import { DoubtNotes } from './DoubtNotes.tsx';
import { saveExport } from './save-export.ts';
import { TemplatePicker } from './TemplatePicker.tsx';

const SUMMARIES: Dimension[] = [
  ...(['month', 'year', 'reporter', 'partner', 'hs4', 'product'] as const),
  ...(['importer', 'exporter', 'manufacturer', 'port', 'originPlace', 'transport'] as const),
];
/** Excel's rows, less the header. */
const ROWS_PER_SHEET = 1_048_575;

const lastChoiceSchema = z.object({ format: exportFormatSchema, template: z.string().optional() });
const lastChoice = stored<z.infer<typeof lastChoiceSchema>>('lastExport', lastChoiceSchema, { format: 'xlsx' });

interface ExportFormProps {
  filter: Filter;
  units: Units;
  sort: RecordSort;
  onClose: () => void;
}

export function ExportForm({ filter, units, sort, onClose }: ExportFormProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { data: templates, failure, refetch } = useCall('exportTemplates', {}, { quiet: true });
  const total = useCall('query', { filter, ...units }, { quiet: true }).data?.total;
  const { fields, isKnown } = useFields();
  const caption = useFilterCaption(filter);
  const [choice, setChoice] = useState(lastChoice.read);
  const [edits, setEdits] = useState<Partial<ExportLayout>>({});
  const [name, setName] = useState(safeFileName(`${t('views.titles.records')} ${caption}`));

  const named = (wanted?: string) => templates?.find((candidate) => candidate.name === wanted);
  const template = named(choice.template) ?? named(locale === 'zh' ? 'chinese' : 'standard');
  if (failure) return <FailedState failure={failure} onRetry={refetch} />;
  if (!templates || !template) return <LoadingState />;

  const { format } = choice;
  const offered = fields.offered('value');
  const added = offered.map(({ ref }) => ref);
  const isFull = template.builtIn && template.name === FULL_TEMPLATE;
  const present = <Name extends string>(names: (Name | FieldRef)[]) => [
    ...new Set(names.map((one) => (isFieldRef(one) ? fields.present(one) : one))),
  ];
  const {
    columns = present<RecordColumn>([...template.columns, ...(isFull ? added : [])]),
    summaries = present<Dimension>(template.summaries),
    language = template.language,
  } = edits;
  // A template's own summaries are listed too, so that any of them can be taken out.
  const groupings = offered.flatMap(({ ref, source, type }) => (source === 'own' || type !== 'number' ? ref : []));
  const summariesOffered = new Set([...SUMMARIES, ...groupings, ...present<Dimension>(template.summaries)]);
  const faulty = [...columns, ...(format === 'xlsx' ? summaries : [])]
    .filter(isFieldRef)
    .find((ref) => isKnown && fields.faultOf(ref, 'value'));
  const edit = (change: Partial<ExportLayout>): void => setEdits({ ...edits, ...change });
  const start = (): void => {
    lastChoice.write(choice);
    const layout = { columns, language, summaries: format === 'xlsx' ? summaries : [] };
    void saveExport({ kind: 'records', format, filter, ...units, sort, layout }, name);
    onClose();
  };
  const sheets = format === 'xlsx' ? Math.ceil((total?.records ?? 0) / ROWS_PER_SHEET) : 1;
  const problem = [
    columns.length === 0 && t('exports.noColumns'),
    faulty && t('exports.faultyField', { name: fieldLabel(faulty, locale) }),
    total?.records === 0 && t('views.noMatch.title'),
  ].find(Boolean);

  const actions = (
    <>
      <Button text={t('common.cancel')} onClick={onClose} />
      <Button
        intent="primary"
        icon="export"
        text={t('exports.start')}
        disabled={Boolean(problem) || (isFull && !isKnown)}
        onClick={start}
      />
    </>
  );
  return (
    <>
      <DialogBody>
        <p className="export-summary">
          <strong data-testid="export-records">{total && t('common.records', { count: total.records })}</strong>
          {typeof total?.valueUsd === 'number' && (
            <span>
              {t('exports.worth', {
                value: formatMoney(total.valueUsd),
                currency: units.currency ?? t('views.units.usd'),
              })}
            </span>
          )}
          <span className="muted ellipsis">{caption}</span>
        </p>
        <DoubtNotes filter={filter} />
        <div className="export-form">
          <div>
            <FormGroup label={t('exports.format')} helperText={sheets > 1 && t('exports.manySheets', { sheets })}>
              <Switcher
                label={t('exports.format')}
                options={EXPORT_FORMATS}
                labelOf={(option) => t(`exports.formats.${option}`)}
                value={format}
                onChange={(option) => setChoice({ ...choice, format: option })}
              />
            </FormGroup>
            <TemplatePicker
              templates={templates}
              chosen={template}
              layout={{ columns, language, summaries }}
              onChoose={(option) => {
                setChoice({ ...choice, template: option });
                setEdits({});
              }}
            />
            <FormGroup label={t('exports.language')}>
              <Switcher
                label={t('exports.language')}
                options={LOCALES}
                labelOf={(option) => t(`exports.languages.${option}`)}
                value={language}
                onChange={(option) => edit({ language: option })}
              />
            </FormGroup>
            <FormGroup label={t('exports.summaries')} labelInfo={format !== 'xlsx' && t('exports.workbooksOnly')}>
              <div className="summary-list" role="group" aria-label={t('exports.summaries')}>
                {[...summariesOffered].map((field) => (
                  <Checkbox
                    key={field}
                    label={fieldLabel(field, locale)}
                    disabled={format !== 'xlsx' || (summaries.length >= MAX_SUMMARIES && !summaries.includes(field))}
                    checked={format === 'xlsx' && summaries.includes(field)}
                    onChange={({ target }) =>
                      edit({
                        summaries: target.checked
                          ? [...summaries, field]
                          : summaries.filter((other) => other !== field),
                      })
                    }
                  />
                ))}
              </div>
            </FormGroup>
            <FormGroup label={t('exports.fileName')} labelFor="export-name">
              <InputGroup id="export-name" maxLength={80} value={name} onValueChange={setName} />
            </FormGroup>
          </div>
          <FormGroup label={t('exports.columns')} labelInfo={`(${columns.length})`}>
            <ColumnList columns={columns} added={added} onChange={(chosen) => edit({ columns: chosen })} />
          </FormGroup>
        </div>
      </DialogBody>
      <DialogFooter actions={actions}>{problem && <span className="form-problem">{problem}</span>}</DialogFooter>
    </>
  );
}
