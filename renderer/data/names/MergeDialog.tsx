import { Checkbox, InputGroup } from '@blueprintjs/core';
import { useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { newMergeSchema } from '../../../contract/data/names/index.ts';
import { RELATIONS, type NameKind, type Relation } from '../../../contract/trade/merges.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { Field, FormDialog, useForm, type Binding } from '../../ui/form/index.ts';
import { formatNumber } from '../../client/format.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Switcher } from '../../ui/Switcher.tsx';
import { toast } from '../../client/toast.ts';
import { useDebounced } from '../../ui/use-debounced.ts';

const LISTED = 60;

function NamePicker({ kind, value: chosen, onValueChange, fault }: Binding<string[]> & { kind: NameKind }) {
  const { t } = useTranslation();
  const [text, setText] = useState('');
  const call = useCall('knownNames', { kind, text: useDebounced(text.trim()), limit: LISTED }, { quiet: true });
  const toggle = (name: string): void =>
    onValueChange(chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name]);
  return (
    <>
      <Field label={t(`names.pick.${kind}`)} hint={t('names.picked', { count: chosen.length })} fault={fault}>
        {(control) => (
          <InputGroup
            {...control}
            leftIcon="search"
            autoFocus
            autoComplete="off"
            maxLength={200}
            value={text}
            onValueChange={setText}
          />
        )}
      </Field>
      <div className="value-list name-list">
        <Loaded call={call}>
          {(found) => {
            const counts = new Map(found.map(({ name, records }) => [name, records]));
            const names = [...chosen.filter((name) => !counts.has(name)), ...counts.keys()];
            if (names.length === 0) return <p className="muted">{t('names.noNames')}</p>;
            return names.map((name) => (
              <Checkbox key={name} checked={chosen.includes(name)} onChange={() => toggle(name)}>
                <span className="ellipsis" title={name}>
                  {name}
                </span>
                <span className="number muted">{counts.has(name) && formatNumber(counts.get(name))}</span>
              </Checkbox>
            ));
          }}
        </Loaded>
      </div>
    </>
  );
}

/** Merges any names that the user picks, or puts companies under a parent. */
export function MergeDialog({ kind, onClose }: { kind: NameKind; onClose: () => void }) {
  const { t } = useTranslation();
  const listId = useId();
  const initial: { relation: Relation; names: string[]; target: string } = { relation: 'same', names: [], target: '' };
  const standIn = ({ relation, names }: typeof initial): string =>
    relation === 'same' && kind !== 'country' ? (names[0] ?? '') : '';
  const form = useForm({
    schema: newMergeSchema,
    initial,
    prepare: (values) => ({ ...values, target: values.target.trim() || standIn(values) }),
    async submit(merge) {
      await submitCall('mergeNames', { kind, merges: [merge] });
      toast(t('names.merged', { count: 1 }));
      onClose();
    },
  });
  const [relation, target] = [form.field('relation'), form.field('target')];
  const role = kind === 'country' ? 'country' : relation.value;
  return (
    <FormDialog title={t('names.byHand')} action={t('names.accept')} form={form} onClose={onClose}>
      {kind === 'company' && (
        <Switcher
          label={t('names.relation')}
          options={RELATIONS}
          labelOf={(option) => t(`names.relations.${option}`)}
          value={relation.value}
          onChange={relation.onValueChange}
        />
      )}
      <NamePicker kind={kind} {...form.field('names')} />
      <Field label={t(`names.target.${role}`)} hint={t(`names.targetHint.${role}`)} fault={target.fault}>
        {(control) => (
          <InputGroup
            {...control}
            list={listId}
            autoComplete="off"
            placeholder={standIn(form.values)}
            value={target.value}
            onValueChange={target.onValueChange}
          />
        )}
      </Field>
      <datalist id={listId}>
        {form.values.names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </FormDialog>
  );
}
