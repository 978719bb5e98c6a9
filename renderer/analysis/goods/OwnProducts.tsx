import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { goodsCalls, type OwnProduct } from '../../../contract/analysis/goods/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { useFilterEdit, withOwnProduct } from '../../client/filter/index.ts';
import { toast } from '../../client/toast.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { FormDialog, InputField, LongField, useForm } from '../../ui/form/index.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { PanelFrame } from '../panels/index.ts';

type Draft = Omit<OwnProduct, 'id'> & { id?: number };

/** Takes "0901.11, 0901.12" as well as one code to a line. */
const codesIn = (text: string): string[] =>
  text
    .normalize('NFKC')
    .replaceAll('.', '')
    .split(/[\s,;、]+/)
    .filter(Boolean);

function ProductDialog({ draft, onSaved, onClose }: { draft: Draft; onSaved: () => void; onClose: () => void }) {
  const { t } = useTranslation();
  const form = useForm({
    schema: goodsCalls.saveOwnProduct.input,
    initial: { name: draft.name, codes: draft.codes.join(', ') },
    prepare: ({ name, codes }) => ({ id: draft.id, name, codes: codesIn(codes) }),
    async submit(product) {
      await submitCall('saveOwnProduct', product);
      toast(t('goods.own.saved'));
      onSaved();
      onClose();
    },
  });
  return (
    <FormDialog
      title={draft.id ? t('goods.own.edit') : t('goods.own.new')}
      action={t('common.save')}
      form={form}
      onClose={onClose}
    >
      <InputField label={t('goods.own.name')} autoFocus {...form.field('name')} />
      <LongField label={t('goods.own.codes')} hint={t('goods.own.codesHint')} {...form.field('codes')} />
    </FormDialog>
  );
}

/** The user's groups of codes. `ticked` are the codes to make a new one from, or to add to one. */
export function OwnProducts({ ticked, onUsed }: { ticked: string[]; onUsed: () => void }) {
  const { t } = useTranslation();
  const editFilter = useFilterEdit();
  const [draft, setDraft] = useState<Draft>();
  const [doomed, setDoomed] = useState<OwnProduct>();
  const call = useCall('ownProducts', {}, { quiet: true });
  const create = (
    <Button
      size="small"
      icon="plus"
      intent={ticked.length > 0 ? 'primary' : 'none'}
      text={ticked.length > 0 ? t('goods.own.fromTicked', { count: ticked.length }) : t('goods.own.new')}
      onClick={() => setDraft({ name: '', codes: ticked })}
    />
  );
  const item = (product: OwnProduct) => {
    const { id, name, codes } = product;
    const editLabel = ticked.length > 0 ? t('goods.own.addTicked', { name }) : t('goods.own.editNamed', { name });
    return (
      <li key={id}>
        <button
          type="button"
          className="row-name ellipsis"
          title={t('goods.own.filterBy')}
          onClick={() => editFilter((filter) => withOwnProduct(filter, codes))}
        >
          {name}
        </button>
        <span className="muted ellipsis">{codes.join(', ')}</span>
        <Button
          size="small"
          variant="minimal"
          icon={ticked.length > 0 ? 'add-to-artifact' : 'edit'}
          aria-label={editLabel}
          title={editLabel}
          onClick={() => setDraft({ ...product, codes: [...new Set([...codes, ...ticked])] })}
        />
        <Button
          size="small"
          variant="minimal"
          icon="trash"
          aria-label={t('goods.own.deleteNamed', { name })}
          onClick={() => setDoomed(product)}
        />
      </li>
    );
  };
  return (
    <PanelFrame actions={create}>
      <Loaded call={call}>
        {(products) =>
          products.length > 0 ? (
            <ul className="own-products">{products.map(item)}</ul>
          ) : (
            <p className="state muted">{t('goods.own.none')}</p>
          )
        }
      </Loaded>
      {draft && <ProductDialog draft={draft} onSaved={onUsed} onClose={() => setDraft(undefined)} />}
      {doomed && (
        <Confirm
          title={t('common.delete')}
          explanation={t('goods.own.confirmDelete', { name: doomed.name })}
          run={() => submitCall('deleteOwnProduct', { id: doomed.id })}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </PanelFrame>
  );
}
