import { Button, Icon, MenuItem } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { columnsIn, type Id, type Listing, type Resource, type Row } from '../../../contract/platform/kit/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { useListQuery } from '../../ui/Pager.tsx';
import { CellText, isNumeric } from './CellText.tsx';
import type { Asking } from './FieldsDialog.tsx';

interface ResourceTableProps {
  resource: Resource;
  listing: Listing;
  commandsFor: (row: Row) => Asking[];
  onAsk: (asking: Asking) => void;
  onOpen: (row: Row) => void;
}

export function ResourceTable({ resource, listing: { rows, labels }, commandsFor, onAsk, onOpen }: ResourceTableProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [query, change] = useListQuery();
  const columns = columnsIn(resource, locale).filter(([, { detail }]) => !detail);
  const isDescending = query.get('isAsc') === 'desc';
  const orderOf = (name: string) =>
    query.get('orderByColumn') === name ? (isDescending ? 'descending' : 'ascending') : undefined;

  return (
    <div className="kit-table">
      <table className="plain-table" aria-label={resource.title[locale]}>
        <thead>
          <tr>
            {columns.map(([name, field]) => (
              <th key={name} className={isNumeric(field) ? 'number' : undefined} aria-sort={orderOf(name)}>
                <button
                  type="button"
                  disabled={field.computed}
                  onClick={() => change({ orderByColumn: name, isAsc: orderOf(name) === 'ascending' ? 'desc' : 'asc' })}
                >
                  {field.label[locale]}
                  {orderOf(name) && <Icon icon={isDescending ? 'arrow-down' : 'arrow-up'} size={12} />}
                </button>
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row[resource.id] as Id}>
              {columns.map(([name, field]) => (
                <td
                  key={name}
                  className={isNumeric(field) ? 'number' : undefined}
                  data-worded={field.language}
                  data-wraps={field.wraps}
                  onDoubleClick={() => onOpen(row)}
                >
                  <CellText {...{ name, field, row, labels }} />
                </td>
              ))}
              <td className="row-actions">
                {resource.page && (
                  <LinkButton
                    to={resource.page(row[resource.id] as Id)}
                    variant="minimal"
                    size="small"
                    text={t('kit.openPage')}
                  />
                )}
                <Button variant="minimal" size="small" text={t('kit.details')} onClick={() => onOpen(row)} />
                {commandsFor(row).length > 0 && (
                  <MenuButton icon="more" size="small" label={t('kit.actions')}>
                    {commandsFor(row).map((asking) => (
                      <MenuItem
                        key={asking.title}
                        text={asking.title}
                        intent={asking.danger ? 'danger' : 'none'}
                        onClick={() => onAsk(asking)}
                      />
                    ))}
                  </MenuButton>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
