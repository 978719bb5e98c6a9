import { Button, Icon } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { authCalls } from '../../../contract/accounts/auth/index.ts';
import { failureText } from '../../client/failure.ts';
import { submitCall, useAction } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { Form, InputField, PasswordField, useForm } from '../../ui/form/index.ts';
import { toast } from '../../client/toast.ts';
import { solvedPuzzle, usePictureCaptcha } from './captcha.ts';
import { failedWith, type Finish } from './ways.ts';

function ActivateButton({ username }: { username: string }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { run, isRunning } = useAction('migrateUserActivate');
  const send = async (): Promise<void> => {
    if ((await run({ username, locale })) !== undefined) toast(t('auth.activationSent'));
  };
  return (
    <Button
      className="auth-second"
      fill
      loading={isRunning}
      text={t('auth.sendActivation')}
      onClick={() => void send()}
    />
  );
}

export function PasswordSignIn({ finish }: { finish: Finish }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const captcha = usePictureCaptcha();
  const [byPuzzle, setByPuzzle] = useState(false);
  const { input } = authCalls.login;
  const form = useForm({
    schema: byPuzzle ? input.omit({ uuid: true, code: true }) : input.omit({ uuid: true }),
    initial: { username: '', password: '', code: '' },
    async submit(typed) {
      const answer = byPuzzle ? await solvedPuzzle() : { uuid: captcha.uuid ?? '' };
      await finish(submitCall('login', { code: '', ...typed, ...answer })).catch((error: unknown) => {
        // The try spent the picture, whatever else was wrong.
        captcha.renew();
        form.field('code').onValueChange('');
        throw error;
      });
    },
  });

  const picture = (
    <button type="button" className="captcha" title={t('auth.anotherPicture')} onClick={captcha.renew}>
      {captcha.img ? (
        <img src={`data:image/jpeg;base64,${captcha.img}`} alt={t('auth.anotherPicture')} />
      ) : (
        <Icon icon="refresh" />
      )}
    </button>
  );
  const otherCaptcha = (
    <button type="button" className="text-button" onClick={() => setByPuzzle(!byPuzzle)}>
      {byPuzzle ? t('auth.usePicture') : t('auth.cannotSee')}
    </button>
  );
  const code = form.field('code');

  return (
    <div onFocus={captcha.renewIfStale}>
      <Form form={form} action={t('auth.signIn')}>
        <InputField label={t('auth.userName')} autoComplete="username" autoFocus {...form.field('username')} />
        <PasswordField label={t('form.password')} {...form.field('password')} />
        {!byPuzzle && (
          <InputField
            label={t('auth.captcha')}
            autoComplete="off"
            beside={picture}
            {...code}
            fault={captcha.failure ? failureText(captcha.failure, locale) : code.fault}
          />
        )}
        <p className="auth-note" role="status">
          {byPuzzle && (code.fault ?? t('auth.puzzleExplained'))} {otherCaptcha}
        </p>
      </Form>
      {form.failure && failedWith(form.failure, 'notActivated') && <ActivateButton username={form.values.username} />}
    </div>
  );
}
