import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { z } from 'zod';
import { tradeSourceSchema, type SourceInfo } from '../../../contract/data/sources/index.ts';
import { submitCall, useAction } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { FormDialog, PasswordField, useForm } from '../../ui/form/index.ts';

const keySchema = z.object({
  secret: z
    .string()
    .trim()
    .regex(/^[!-~]{1,200}$/, 'notASourceKey'),
});

export function KeyBadge({ source: { key, keyIn } }: { source: SourceInfo }) {
  const { t } = useTranslation();
  return <span className="badge">{keyIn ? t(`getData.keys.in.${keyIn}`) : t(`getData.keys.need.${key}`)}</span>;
}

function KeyDialog({ source, onClose }: { source: SourceInfo; onClose: () => void }) {
  const { t } = useTranslation();
  const name = source.name[useLocale()];
  const form = useForm({
    schema: keySchema,
    initial: { secret: '' },
    submit: ({ secret }) =>
      submitCall('setSourceKey', { source: tradeSourceSchema.parse(source.id), secret }).then(onClose),
  });
  return (
    <FormDialog title={t('getData.keys.title', { name })} action={t('common.save')} form={form} onClose={onClose}>
      <p>{t('getData.keys.explained', { name })}</p>
      <PasswordField autoFocus autoComplete="off" label={t('getData.keys.key')} {...form.field('secret')} />
    </FormDialog>
  );
}

/** Where to get a source's key, and the way to give it. No key is ever shown again. */
export function KeyActions({ source }: { source: SourceInfo }) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  const remove = useAction('setSourceKey');
  const { id, key, keyIn, keyUrl, canSetKey, keySetting } = source;
  if (key === 'none' || id === 'ecb') return null;
  return (
    <>
      {keyUrl && !keyIn && (
        <a href={keyUrl} target="_blank" rel="noreferrer">
          {t('getData.keys.get')}
        </a>
      )}
      {!canSetKey && !keyIn && <span className="muted">{t('getData.keys.setting', { setting: keySetting })}</span>}
      {canSetKey && (
        <Button
          icon="key"
          text={t(keyIn ? 'getData.keys.change' : 'getData.keys.enter')}
          onClick={() => setOpen(true)}
        />
      )}
      {canSetKey && keyIn && keyIn !== 'settings' && (
        <Button
          variant="minimal"
          text={t('getData.keys.remove')}
          loading={remove.isRunning}
          onClick={() => void remove.run({ source: id, secret: null })}
        />
      )}
      {isOpen && <KeyDialog source={source} onClose={() => setOpen(false)} />}
    </>
  );
}
