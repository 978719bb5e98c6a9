import { Checkbox, MenuDivider, MenuItem } from '@blueprintjs/core';
import { Fragment } from 'react';
import type { FieldRef, FieldUse, Grouping } from '../../../contract/trade/field-refs.ts';
import { DIMENSIONS } from '../../../contract/trade/fields.ts';
import { fieldLabel } from '../../../contract/trade/labels.ts';
import { useScope } from './context.ts';
import './field-pickers.css';

interface FieldItemsProps {
  /** Left out. */
  except: readonly Grouping[];
  onPick: (field: Grouping) => void;
}

/** For a menu: all that the selection can be grouped by. */
export function FieldItems({ except, onPick }: FieldItemsProps) {
  const { t, locale, fields, selection } = useScope();
  const added = fields
    .sections('value')
    .map(({ source, fields: own }) => ({ source, names: own.map(({ ref }): Grouping => ref) }));
  const builtIn = { source: 'builtIn' as const, names: DIMENSIONS.filter((field) => selection.stated[field]) };
  const place = added[0]?.source === 'own' ? 1 : 0;
  const inOrder = [...added.slice(0, place), builtIn, ...added.slice(place)];
  return (
    <li role="none" className="field-items">
      {inOrder.map(({ source, names }) => (
        <ul key={source} role="group" aria-label={t(`filter.groups.${source}`)}>
          {inOrder.length > 1 && <MenuDivider title={t(`filter.groups.${source}`)} />}
          {names
            .filter((field) => !except.includes(field))
            .map((field) => (
              <MenuItem key={field} text={fieldLabel(field, locale)} onClick={() => onPick(field)} />
            ))}
        </ul>
      ))}
    </li>
  );
}

interface FieldChecksProps {
  use: FieldUse;
  chosen: readonly string[];
  isDisabled: (isChosen: boolean) => boolean;
  onToggle: (ref: FieldRef, isChosen: boolean) => void;
}

/** A box to tick for each field beyond the built-in ones. */
export function FieldChecks({ use, chosen, isDisabled, onToggle }: FieldChecksProps) {
  const { t, locale, fields } = useScope();
  return fields.sections(use).map(({ source, fields: own }) => (
    <Fragment key={source}>
      <h3>{t(`filter.groups.${source}`)}</h3>
      <div>
        {own.map(({ ref }) => (
          <Checkbox
            key={ref}
            label={fieldLabel(ref, locale)}
            checked={chosen.includes(ref)}
            disabled={isDisabled(chosen.includes(ref))}
            onChange={({ target }) => onToggle(ref, target.checked)}
          />
        ))}
      </div>
    </Fragment>
  ));
}
