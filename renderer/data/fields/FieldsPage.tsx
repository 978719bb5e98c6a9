import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Field } from '../../../contract/data/fields/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useParam, useParamsEdit } from '../../client/filter/index.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { NO_EDITOR, WAY_ICONS, WAYS, type Filtering, type Way } from './editing.ts';
import { FieldLists } from './FieldLists.tsx';
import { FormulaEditor } from './formula/FormulaEditor.tsx';
import { LookupEditor } from './lookup/LookupEditor.tsx';
import { RulesEditor } from './rules/RulesEditor.tsx';
import './fields.css';

function NewField() {
  const { t } = useTranslation();
  const editParams = useParamsEdit();
  return (
    <div className="field-ways">
      {WAYS.map((way) => (
        <div key={way} className="panel">
          <Button
            variant="minimal"
            intent="primary"
            icon={WAY_ICONS[way]}
            text={t(`fields.ways.${way}`)}
            onClick={() => editParams({ ...NO_EDITOR, new: way })}
          />
          <p className="muted">{t(`fields.wayHints.${way}`)}</p>
        </div>
      ))}
    </div>
  );
}

const ownNamed = (fields: Field[], name: string | undefined): Field | undefined =>
  fields.find((field) => field.definition && field.name === name) ??
  fields.find(({ formerNames }) => name !== undefined && formerNames?.includes(name));

interface OpenEditorProps extends Filtering {
  fields: Field[];
  way: Way | undefined;
  edited: string | undefined;
}

function OpenEditor({ fields, way, edited, FilterBar, describeFilter }: OpenEditorProps) {
  const { t } = useTranslation();
  const editParams = useParamsEdit();
  // As it was when it was opened: a change in another window must not take away what was typed.
  const [opened] = useState(() => ownNamed(fields, edited));
  const field = opened ?? ownNamed(fields, edited);
  const kind = edited === undefined ? way : field?.definition?.kind;
  if (!kind)
    return (
      <EmptyState icon="search" title={t('fields.apiMsg.noOwnField', { name: edited })}>
        <Button text={t('fields.showAll')} onClick={() => editParams(NO_EDITOR)} />
      </EmptyState>
    );
  return (
    <>
      <FilterBar />
      {kind === 'rules' ? (
        <RulesEditor field={field} describeFilter={describeFilter} />
      ) : kind === 'lookup' ? (
        <LookupEditor fields={fields} field={field} />
      ) : (
        <FormulaEditor fields={fields} field={field} startsByExample={kind === 'extract'} />
      )}
    </>
  );
}

/** The catalogue, or with `new` or `edit` in the address one field's editor. The address's filter scopes its preview. */
export function FieldsPage(filtering: Filtering) {
  const { t } = useTranslation();
  const call = useCall('fields', {}, { quiet: true });
  const [[asked], [edited]] = [useParam('new'), useParam('edit')];
  const way = WAYS.find((own) => own === asked);
  const isEditing = way !== undefined || edited !== undefined;
  return (
    <Page title={t('fields.title')} subject={edited ?? (way ? t(`fields.ways.${way}`) : t('fields.subject'))}>
      {/* A refresh that fails leaves an open editor as it is. */}
      <Loaded call={isEditing && call.data ? { ...call, failure: undefined } : call}>
        {(fields) =>
          isEditing ? (
            <OpenEditor key={[way, edited].join()} fields={fields} way={way} edited={edited} {...filtering} />
          ) : (
            <>
              <NewField />
              <FieldLists fields={fields} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
