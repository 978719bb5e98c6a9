import { Button, Callout, Code } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { API_TOKEN_DAYS, profileCalls, type ListedToken, type User } from '../../../contract/accounts/profile/index.ts';
import { submitCall, useAction, useCall } from '../../client/api/index.ts';
import { host } from '../../client/host/index.ts';
import { FormDialog, InputField, SelectField, useForm } from '../../ui/form/index.ts';
import { formatDateTime } from '../../client/format.ts';
import { Panel } from '../../ui/Page.tsx';
import { FailedState } from '../../ui/states.tsx';
import { toast, toastFailure } from '../../client/toast.ts';
import { filled, HolderPassword, Row, type DialogProps } from './parts.tsx';

function NewTokenDialog({ user, onClose, onMade }: DialogProps & { onMade: (token: string) => void }) {
  const { t } = useTranslation();
  const form = useForm({
    schema: profileCalls.createApiToken.input,
    initial: { name: '', days: '90', password: '' },
    prepare: (typed) => ({ ...filled(typed), days: Number(typed.days) }),
    async submit(input) {
      onMade((await submitCall('createApiToken', input)).token);
      onClose();
    },
  });
  const terms = API_TOKEN_DAYS.map((days) => ({ value: String(days), label: t('profile.tokens.days', { days }) }));
  return (
    <FormDialog title={t('profile.tokens.new')} action={t('profile.tokens.create')} form={form} onClose={onClose}>
      <InputField label={t('profile.tokens.name')} hint={t('profile.tokens.power')} autoFocus {...form.field('name')} />
      <SelectField label={t('profile.tokens.term')} options={terms} {...form.field('days')} />
      <HolderPassword user={user} {...form.field('password')} />
    </FormDialog>
  );
}

function TokenRow({
  token: { id, kind, label, address, createdAt, lastUsedAt, expiresAt, current },
}: {
  token: ListedToken;
}) {
  const { t } = useTranslation();
  const revoke = useAction('revokeMyToken');
  const facts = [
    kind === 'api' ? t('profile.tokens.api', { time: formatDateTime(expiresAt) }) : address,
    t('profile.tokens.lastUsed', { time: formatDateTime(lastUsedAt ?? createdAt) }),
  ];
  return (
    <Row label={label ?? t('profile.tokens.unnamed')} value={facts.filter(Boolean).join(' · ')}>
      {current ? (
        <span className="badge">{t('profile.tokens.current')}</span>
      ) : (
        <Button text={t('profile.tokens.revoke')} loading={revoke.isRunning} onClick={() => void revoke.run({ id })} />
      )}
    </Row>
  );
}

export function TokensPanel({ user }: { user: User }) {
  const { t } = useTranslation();
  const { data, failure, refetch } = useCall('myTokens', {}, { quiet: true });
  const [asking, setAsking] = useState(false);
  const [made, setMade] = useState<string>();
  const add = <Button variant="minimal" icon="plus" text={t('profile.tokens.new')} onClick={() => setAsking(true)} />;
  return (
    <Panel title={t('profile.tokens.title')} actions={add}>
      {made && (
        <Callout className="new-token" intent="success" compact>
          <p>{t('profile.tokens.shownOnce')}</p>
          <Code>{made}</Code>
          <Button
            icon="duplicate"
            text={t('form.copy')}
            onClick={() => void host.copyText(made).then(() => toast(t('form.copied')), toastFailure)}
          />
        </Callout>
      )}
      {failure && <FailedState failure={failure} onRetry={refetch} />}
      {data?.map((token) => (
        <TokenRow key={token.id} token={token} />
      ))}
      {asking && <NewTokenDialog user={user} onMade={setMade} onClose={() => setAsking(false)} />}
    </Panel>
  );
}
