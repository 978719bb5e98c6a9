import { Button, Callout, Checkbox, InputGroup, Radio, Spinner, Tag, TextArea } from '@blueprintjs/core';
import { useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { AppError } from '../../../../contract/catalogue.ts';
import { LOCALES } from '../../../../contract/core/messages.ts';
import {
  FIELD_LIMITS,
  fieldNameSchema,
  lookupOfTable,
  type Draft,
  type Field,
  type PlainTable,
} from '../../../../contract/data/fields/index.ts';
import { failureText } from '../../../client/failure.ts';
import { submitCall } from '../../../client/api/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { SelectField } from '../../../ui/form/index.ts';
import { EmptyState } from '../../../ui/states.tsx';
import { Switcher } from '../../../ui/Switcher.tsx';
import type { EditorProps } from '../editing.ts';
import { EditorFrame } from '../EditorFrame.tsx';
import { FileInput } from '../FileInput.tsx';
import { Preview } from '../Preview.tsx';
import { TableDrop } from '../TableDrop.tsx';
import { usePreview } from '../use-preview.ts';
import { labelOf } from '../wording.ts';
import { useTable } from './use-table.ts';

const VALUES_SHOWN = 3;

const folded = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The field that is called like the keys' column. A built-in one goes before the column that it was read from. */
function fieldHeaded(header: string, fields: Field[]): string | undefined {
  const found = fields.find(({ name }) =>
    [name, ...LOCALES.map((locale) => labelOf(name, locale))].some((own) => folded(own) === folded(header)),
  );
  return found?.sameAs ?? found?.name;
}

const firstValues = ({ rows }: PlainTable, place: number): string =>
  rows
    .slice(0, VALUES_SHOWN)
    .map((cells) => cells[place])
    .join(' · ');

/** With `keptHeader`, the stored rows stay. It is the same object until it changes. */
function useDraft(table: PlainTable | undefined, on: string, place?: number, keptHeader?: string): Draft | undefined {
  return useMemo(() => {
    if (keptHeader !== undefined) return { kind: 'lookup', on, header: keptHeader };
    return table && on && place ? lookupOfTable(table, on, place) : undefined;
  }, [table, on, place, keptHeader]);
}

/** A new look-up makes a field of each ticked column. One that is edited takes one column, or keeps its rows. */
export function LookupEditor({ fields, field }: EditorProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const stored = field?.definition?.kind === 'lookup' ? field.definition : undefined;
  const picker = useRef<HTMLInputElement>(null);
  const [pasted, setPasted] = useState('');
  const [file, setFile] = useState<File>();
  const { table, failure, isReading } = useTable(file ?? pasted);
  const [chosenOn, setOn] = useState(stored?.on);
  /** What the user said of each column, by its place. */
  const [choices, setChoices] = useState<Record<number, { name?: string; isTicked?: boolean }>>({});
  const [chosenPlace, setPlace] = useState<number>();
  /** By place, the names of the fields that were saved before another column's failed. */
  const [saved, setSaved] = useState<Record<number, string>>({});

  const matchable = fields.filter(
    (own) => own.type !== 'measure' && !own.fault && !own.absent && own.name !== field?.name,
  );
  const on = chosenOn ?? fieldHeaded(table?.columns[0] ?? '', matchable) ?? '';
  const columns = (table?.columns ?? [])
    .map((header, place) => ({
      header,
      place,
      name: choices[place]?.name ?? header.replaceAll('[', '(').replaceAll(']', ')').slice(0, FIELD_LIMITS.name),
      isTicked: choices[place]?.isTicked ?? true,
    }))
    .slice(1);
  const ticked = columns.filter(({ isTicked }) => isTicked);
  const shownPlace = (
    ticked.find(({ place }) => place === chosenPlace) ??
    ticked.find(({ header }) => header === stored?.header) ??
    ticked[0]
  )?.place;
  const hasSource = file !== undefined || pasted.trim() !== '';
  const definition = useDraft(table, on, shownPlace, hasSource ? undefined : stored?.header);
  const state = usePreview(definition, field?.name);

  async function save(name: string): Promise<void> {
    if (isReading) throw new AppError('lookupUnread');
    if (!definition)
      throw new AppError(!table ? 'lookupNeedsColumns' : on ? 'lookupNothingTicked' : 'lookupNeedsField');
    if (field || !table) {
      await submitCall('saveField', { name, replaces: field?.name, definition });
      return;
    }
    const named = ticked.map((column) => ({ ...column, name: fieldNameSchema.parse(column.name) }));
    for (const { place, name: own } of named) {
      // So that the preview is of the column that a failure speaks of.
      setPlace(place);
      const replaces = saved[place];
      await submitCall('saveField', { name: own, replaces, definition: lookupOfTable(table, on, place) });
      setSaved((before) => ({ ...before, [place]: own }));
    }
  }

  const choose = (place: number, choice: (typeof choices)[number]): void =>
    setChoices({ ...choices, [place]: { ...choices[place], ...choice } });
  const options = matchable.map(({ name, kind }) => ({
    value: name,
    label: kind === 'builtIn' ? labelOf(name, locale) : name,
  }));
  const isListed = options.some(({ value }) => value === on);
  return (
    <EditorFrame
      way="lookup"
      name={field?.name ?? null}
      isChanged={hasSource || chosenOn !== stored?.on}
      save={save}
      preview={
        <Preview state={state}>
          {!state.failure && (
            <EmptyState icon="join-table" title={t('fields.lookup.empty')} description={t('fields.lookup.advice')} />
          )}
        </Preview>
      }
    >
      <TableDrop onFile={setFile}>
        <p className="muted">
          {stored ? t('fields.lookup.kept', { count: stored.rowCount }) : t('fields.lookup.explained')}
        </p>
        {!file && (
          <TextArea
            fill
            autoFocus
            rows={6}
            wrap="off"
            spellCheck={false}
            className="lookup-text"
            aria-label={t('fields.lookup.paste')}
            placeholder={t('fields.lookup.paste')}
            value={pasted}
            onChange={({ target }) => setPasted(target.value)}
          />
        )}
        <div className="toolbar">
          <Button icon="document-open" text={t('fields.lookup.choose')} onClick={() => picker.current?.click()} />
          {file && (
            <Tag minimal size="large" icon="th" onRemove={() => setFile(undefined)}>
              {file.name}
            </Tag>
          )}
          {isReading && <Spinner size={16} aria-label={t('common.loading')} />}
          {table && <span className="muted">{t('fields.lookup.rows', { count: table.rows.length })}</span>}
        </div>
        <FileInput ref={picker} onFile={setFile} />
        {failure && (
          <Callout compact role="alert" intent="danger">
            {failureText(failure, locale)}
          </Callout>
        )}
        {(table ?? stored) && (
          <SelectField
            name="on"
            label={t('fields.lookup.on')}
            hint={table && t('fields.lookup.keys', { header: table.columns[0], keys: firstValues(table, 0) })}
            options={isListed ? options : [{ value: on, label: on || t('fields.lookup.chooseField') }, ...options]}
            value={on}
            onValueChange={setOn}
            fault={undefined}
          />
        )}
        {table && (
          <table className="plain-table lookup-columns">
            <thead>
              <tr>
                <th>{t('fields.lookup.column')}</th>
                <th>{t('fields.lookup.firstValues')}</th>
                {!field && <th>{t('fields.lookup.fieldName')}</th>}
              </tr>
            </thead>
            <tbody>
              {columns.map(({ header, place, name, isTicked }) => (
                <tr key={place}>
                  <td>
                    {field ? (
                      <Radio
                        name="column"
                        label={header}
                        checked={place === shownPlace}
                        onChange={() => setPlace(place)}
                      />
                    ) : (
                      <Checkbox
                        label={header}
                        checked={isTicked}
                        onChange={() => choose(place, { isTicked: !isTicked })}
                      />
                    )}
                  </td>
                  <td className="muted ellipsis">{firstValues(table, place)}</td>
                  {!field && (
                    <td>
                      <InputGroup
                        size="small"
                        disabled={!isTicked}
                        aria-label={t('common.labelled', { label: t('fields.lookup.fieldName'), text: header })}
                        value={name}
                        onValueChange={(typed) => choose(place, { name: typed })}
                      />
                    </td>
                  )}
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {!field && ticked.length > 1 && (
          <div className="toolbar">
            <span className="muted">{t('fields.preview.title')}</span>
            <Switcher
              label={t('fields.preview.title')}
              options={ticked.map(({ place }) => String(place))}
              labelOf={(place) => table?.columns[Number(place)] ?? ''}
              value={String(shownPlace)}
              onChange={(place) => setPlace(Number(place))}
            />
          </div>
        )}
        {Object.keys(saved).length > 0 && (
          <p className="muted">
            {t('fields.lookup.savedAlready', { names: Object.values(saved).join(t('common.listSeparator')) })}
          </p>
        )}
      </TableDrop>
    </EditorFrame>
  );
}
