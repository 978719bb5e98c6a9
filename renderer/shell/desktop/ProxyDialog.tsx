import { Button, Callout, Dialog, DialogBody, DialogFooter, FormGroup, InputGroup } from '@blueprintjs/core';
import { useId, useState, type SubmitEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_LOGIN_LENGTH, type ProxyQuestion } from '../../../contract/desktop/index.ts';
import { order, useDesktopState } from '../../client/desktop-hooks.ts';
import { useFirstFocus } from '../../ui/use-first-focus.ts';

function ProxyForm({ proxy, wasRefused }: ProxyQuestion) {
  const { t } = useTranslation();
  const id = useId();
  const first = useFirstFocus();
  const [username, setUsername] = useState('');
  const [password, setPassword] = useState('');
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    order('answerProxy', { proxy, login: { username: username.trim(), password } });
  };
  return (
    <form onSubmit={submit}>
      <DialogBody className="proxy-fields">
        <p>{t('workspaces.proxyText', { proxy })}</p>
        {wasRefused && (
          <Callout intent="danger" compact role="alert">
            {t('workspaces.proxyRefused')}
          </Callout>
        )}
        <FormGroup label={t('workspaces.proxyUser')} labelFor={`${id}-user`}>
          <InputGroup
            id={`${id}-user`}
            inputRef={first}
            maxLength={MAX_LOGIN_LENGTH}
            value={username}
            onValueChange={setUsername}
          />
        </FormGroup>
        <FormGroup label={t('form.password')} labelFor={`${id}-password`}>
          <InputGroup
            id={`${id}-password`}
            type="password"
            maxLength={MAX_LOGIN_LENGTH}
            value={password}
            onValueChange={setPassword}
          />
        </FormGroup>
      </DialogBody>
      <DialogFooter
        actions={
          <>
            <Button text={t('common.cancel')} onClick={() => order('answerProxy', { proxy })} />
            <Button type="submit" intent="primary" text={t('workspaces.proxySignIn')} disabled={!username.trim()} />
          </>
        }
      />
    </form>
  );
}

/** Open in every window for as long as a proxy waits for a password. */
export function ProxyDialog() {
  const { t } = useTranslation();
  const question = useDesktopState('proxyQuestion');
  if (!question) return null;
  const { proxy } = question;
  return (
    <Dialog
      isOpen
      icon="key"
      title={t('workspaces.proxyTitle')}
      canOutsideClickClose={false}
      onClose={() => order('answerProxy', { proxy })}
    >
      <ProxyForm key={proxy} {...question} />
    </Dialog>
  );
}
