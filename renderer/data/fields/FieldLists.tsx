import { Button, Switch } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import type { Definition, Field } from '../../../contract/data/fields/index.ts';
import { IMPORT_PERMISSION } from '../../../contract/data/imports/index.ts';
import { COST_FIELDS, refTo } from '../../../contract/trade/field-refs.ts';
import { isOneOf } from '../../../contract/trade/fields.ts';
import { fieldInFormula } from '../../../contract/trade/formulas.ts';
import { joinList } from '../../../presentation/filter/address-lists.ts';
import { useAction } from '../../client/api/index.ts';
import { carriedSearch, useParamsEdit, withParams } from '../../client/filter/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { usePermission } from '../../client/session.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Panel } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { RemoveDialog, RenameDialog } from './dialogs.tsx';
import { labelOf, typeText } from './wording.ts';

function RankingLink({ field: { name, type, fault, absent } }: { field: Field }) {
  const { t } = useTranslation();
  const { search } = useLocation();
  if (fault || absent) return null;
  // A measure has no values to group by, so it orders the groups of another field.
  const listed = joinList([refTo(name)]);
  const params = type === 'measure' ? { measures: listed, sort: `-${listed}` } : { by: refTo(name) };
  return (
    <LinkButton
      to={`/my-database/by-field${withParams(carriedSearch(search), params)}`}
      variant="minimal"
      size="small"
      icon="horizontal-bar-chart-desc"
      text={t('fields.rank')}
      aria-label={t('fields.rankBy', { name })}
    />
  );
}

interface FieldTableProps {
  fields: Field[];
  /** The header of the third column. */
  about: string;
  describe: (field: Field) => ReactNode;
  actions?: (field: Field) => ReactNode;
}

function FieldTable({ fields, about, describe, actions }: FieldTableProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  return (
    <table className="plain-table field-list">
      <thead>
        <tr>
          <th>{t('fields.name')}</th>
          <th>{t('fields.type')}</th>
          <th>{about}</th>
          <td />
        </tr>
      </thead>
      <tbody>
        {fields.map((field) => (
          <tr key={field.name}>
            <th scope="row">{field.kind === 'builtIn' ? labelOf(field.name, locale) : field.name}</th>
            <td className="muted">{!field.fault && typeText(field, locale)}</td>
            <td>
              {describe(field)}
              {field.fault && <p className="form-problem">{translateMessage(field.fault, locale)}</p>}
            </td>
            <td className="row-actions">
              <RankingLink field={field} />
              {actions?.(field)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Summary({ definition }: { definition: Definition }) {
  const { t } = useTranslation();
  const locale = useLocale();
  if (definition.kind === 'rules') return t('fields.rules.count', { count: definition.rules.length });
  if (definition.kind === 'lookup')
    return t('fields.lookup.summary', { count: definition.rowCount, on: labelOf(definition.on, locale) });
  return (
    <code className="ellipsis" title={definition.formula}>
      {definition.formula}
    </code>
  );
}

function OwnFields({ fields }: { fields: Field[] }) {
  const { t } = useTranslation();
  const editParams = useParamsEdit();
  const [asking, setAsking] = useState<{ action: 'rename' | 'remove'; name: string; definition: Definition }>();
  const close = (): void => setAsking(undefined);
  const actions = ({ name, definition }: Field): ReactNode =>
    (['edit', 'rename', 'remove'] as const).map((action) => (
      <Button
        key={action}
        variant="minimal"
        size="small"
        icon={({ edit: 'edit', rename: 'text-highlight', remove: 'trash' } as const)[action]}
        title={t(`fields.actions.${action}`, { name })}
        aria-label={t(`fields.actions.${action}`, { name })}
        onClick={() =>
          action === 'edit' ? editParams({ edit: name }) : setAsking(definition && { action, name, definition })
        }
      />
    ));
  return (
    <Panel title={t('fields.own.title')} hint={t('fields.own.hint')}>
      {fields.length === 0 ? (
        <EmptyState icon="function" title={t('fields.own.none')} description={t('fields.own.advice')} />
      ) : (
        <FieldTable
          fields={fields}
          about={t('fields.own.definition')}
          describe={({ definition }) => definition && <Summary definition={definition} />}
          actions={actions}
        />
      )}
      {asking?.action === 'rename' && <RenameDialog {...asking} onClose={close} />}
      {asking?.action === 'remove' && <RemoveDialog name={asking.name} onClose={close} />}
    </Panel>
  );
}

function ShareSwitch({ name, shared }: { name: string; shared: boolean }) {
  const { t } = useTranslation();
  const { run } = useAction('shareColumn');
  return (
    <Switch
      checked={shared}
      label={t('fields.columns.share')}
      aria-label={t('common.labelled', { label: name, text: t('fields.columns.share') })}
      onChange={() => void run({ name, shared: !shared })}
    />
  );
}

function FileColumns({ fields }: { fields: Field[] }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const mayImport = usePermission(IMPORT_PERMISSION);
  const isPlatform = useWorkspaceInfo()?.mode === 'platform';
  const describe = ({ name, sameAs, shared }: Field): ReactNode =>
    sameAs ? (
      <span className="muted">{t('fields.columns.readAs', { field: labelOf(sameAs, locale) })}</span>
    ) : (
      mayImport && isPlatform && shared !== undefined && <ShareSwitch name={name} shared={shared} />
    );
  return (
    <Panel title={t('fields.columns.title')} hint={t('fields.columns.hint')}>
      {fields.length === 0 ? (
        <p className="field-note">{mayImport ? t('fields.columns.noneImported') : t('fields.columns.noneShared')}</p>
      ) : (
        <FieldTable
          fields={fields.toSorted((a, b) => Number('sameAs' in a) - Number('sameAs' in b))}
          about={t('fields.remarks')}
          describe={describe}
        />
      )}
    </Panel>
  );
}

export function FieldLists({ fields }: { fields: Field[] }) {
  const { t } = useTranslation();
  const describeCost = ({ name, absent }: Field): ReactNode => (
    <>
      <code>{fieldInFormula(name)}</code> {absent && <span className="muted">{t('fields.costs.absent')}</span>}
    </>
  );
  return (
    <>
      <OwnFields fields={fields.filter(({ definition }) => definition)} />
      <FileColumns fields={fields.filter(({ kind }) => kind === 'column')} />
      <Panel title={t('fields.costs.title')} hint={t('fields.costs.hint')}>
        <FieldTable
          fields={fields.filter(({ kind, name }) => kind === 'builtIn' && isOneOf(COST_FIELDS, name))}
          about={t('fields.costs.inFormula')}
          describe={describeCost}
        />
      </Panel>
    </>
  );
}
