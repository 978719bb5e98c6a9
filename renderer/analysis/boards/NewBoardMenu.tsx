import { MenuItem } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { z } from 'zod';
import { MAX_NAME, type Pin } from '../../../contract/analysis/boards/index.ts';
import { FLOWS, isOneOf } from '../../../contract/trade/fields.ts';
import { FIELD_LABELS, keyLabel } from '../../../contract/trade/labels.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { boardAddress, suggestedName } from '../../../presentation/boards/addresses.ts';
import { READY_BOARDS, readyTiles, type ReadyBoard } from '../../../presentation/boards/ready.ts';
import { groupName } from '../../../presentation/panels/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { FormDialog, InputField, SelectField, useForm } from '../../ui/form/index.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { useDebounced } from '../../ui/use-debounced.ts';
import { NameDialog } from './NameDialog.tsx';

const KINDS = [...READY_BOARDS, 'empty' as const];
const FIELDS = { product: ['hs', 'product'], market: ['reporter'], company: ['company'] } as const;

const schema = z.object({
  subject: z.string().min(1, 'subjectRequired'),
  flow: z.enum(FLOWS),
  name: z.string().trim().max(MAX_NAME, 'keptNameLength'),
});

function useNewBoard() {
  const navigate = useAppNavigate();
  return async (name: string, filter: Filter = {}, tiles: Pin[] = []): Promise<void> => {
    const { boardId } = await submitCall('addBoard', { name, filter, tiles });
    navigate(boardAddress({ boardId, filter }));
  };
}

function ReadyDialog({ kind, onClose }: { kind: ReadyBoard; onClose: () => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const create = useNewBoard();
  const [text, setText] = useState('');
  const asked = { text: useDebounced(text), fields: [...FIELDS[kind]], limitPerField: 30 };
  const found = (useCall('suggest', asked, { quiet: true }).data ?? []).map(({ field, key, label }) => ({
    field,
    key,
    value: `${field}:${key}`,
    label: field === 'hs' ? groupName(field, key, label, locale) : keyLabel(field, key, locale),
  }));
  const chosenBy = (subject: string) => found.find(({ value }) => value === subject) ?? found[0];
  const form = useForm({
    schema,
    initial: { subject: '', flow: 'import', name: '' },
    prepare: (typed) => ({ ...typed, subject: chosenBy(typed.subject)?.value ?? '' }),
    async submit({ subject, flow, name }) {
      const { field = 'company', key = '', label = '' } = chosenBy(subject) ?? {};
      const named = name || suggestedName(label, t(`documents.ready.${kind}`));
      if (kind === 'company') return create(named, {}, readyTiles(kind, key, locale));
      const filter: Filter = { include: { [field]: [key], flow: [flow] }, period: 'last-12-months' };
      return create(named, filter, readyTiles(kind, flow, locale));
    },
  });
  const subject = chosenBy(form.values.subject);
  // Only the flows that it has are offered.
  const of = subject && kind !== 'company' ? { filter: { include: { [subject.field]: [subject.key] } } } : null;
  const held = useCall('selection', of, { quiet: true }).data?.flows;
  const flows = FLOWS.filter((flow) => held?.includes(flow) ?? true);
  const flow = form.field('flow');
  if (flows[0] && !isOneOf(flows, flow.value)) flow.onValueChange(flows[0]);
  return (
    <FormDialog title={t(`documents.ready.${kind}`)} action={t('documents.make')} form={form} onClose={onClose}>
      <InputField
        label={t('documents.search')}
        autoFocus
        name="search"
        fault={undefined}
        value={text}
        onValueChange={setText}
      />
      <SelectField
        label={t(`documents.subjects.${kind}`)}
        options={
          found.length > 0
            ? found.map(({ value, label }) => ({ value, label }))
            : [{ value: '', label: t('documents.noneFound') }]
        }
        {...form.field('subject')}
        value={subject?.value ?? ''}
      />
      {kind !== 'company' && (
        <SelectField
          label={FIELD_LABELS.flow[locale]}
          options={flows.map((value) => ({ value, label: keyLabel('flow', value, locale) }))}
          {...flow}
        />
      )}
      <InputField label={t('boards.name')} hint={t('documents.nameHint')} {...form.field('name')} />
    </FormDialog>
  );
}

export function NewBoardMenu() {
  const { t } = useTranslation();
  const create = useNewBoard();
  const [kind, setKind] = useState<ReadyBoard | 'empty'>();
  const close = (): void => setKind(undefined);
  return (
    <>
      <MenuButton icon="plus" size="small" text={t('documents.create')}>
        {KINDS.map((one) => (
          <MenuItem key={one} text={t(`documents.ready.${one}`)} onClick={() => setKind(one)} />
        ))}
      </MenuButton>
      {kind === 'empty' && <NameDialog title={t('documents.ready.empty')} name="" save={create} onClose={close} />}
      {kind && kind !== 'empty' && <ReadyDialog kind={kind} onClose={close} />}
    </>
  );
}
