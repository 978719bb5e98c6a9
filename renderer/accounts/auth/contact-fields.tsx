import { Button, InputGroup } from '@blueprintjs/core';
import { useEffect, useEffectEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { CODE_MINUTES, type CodeSent } from '../../../contract/accounts/auth/index.ts';
import { failureOf } from '../../client/failure.ts';
import { useAssistance } from '../../client/assistance.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';
import { host } from '../../client/host/index.ts';
import { Field, InputField, type InputFieldProps } from '../../ui/form/fields.tsx';
import type { Binding } from '../../ui/form/use-form.ts';

export function EmailField(field: Omit<InputFieldProps, 'label'>) {
  const { t } = useTranslation();
  return <InputField label={t('form.email')} inputMode="email" autoComplete="email" {...field} />;
}

export function PhoneField({ dialCode, phone }: { dialCode: Binding<string>; phone: Binding<string> }) {
  const { t } = useTranslation();
  const { fault: dialFault, ...dial } = dialCode;
  const { fault, ...number } = phone;
  const suggested = useAssistance()?.location?.dialCode;
  const [first] = useState(dial.value);
  const suggest = useEffectEvent((code: string) => {
    if (dial.value === first && code !== first && !number.value) dial.onValueChange(code);
  });
  useEffect(() => {
    if (suggested) suggest(suggested);
  }, [suggested]);
  return (
    <Field label={t('form.phone')} fault={dialFault ?? fault}>
      {(control) => (
        <div className="field-line">
          <InputGroup
            className="dial-code"
            aria-label={t('form.dialCode')}
            autoComplete="tel-country-code"
            intent={dialFault ? 'danger' : 'none'}
            {...dial}
          />
          <InputGroup
            fill
            type="tel"
            autoComplete="tel-national"
            intent={fault ? 'danger' : 'none'}
            {...control}
            {...number}
          />
        </div>
      )}
    </Field>
  );
}

interface CodeFieldProps extends Binding<string> {
  send: () => Promise<CodeSent>;
  onFailure: (error: unknown) => void;
  /** The server does not tell whether an account has the address. */
  ifKnown?: boolean;
}

/** A verification code, with the button that sends one and counts down to the next. */
export function CodeField({ send, onFailure, ifKnown, ...field }: CodeFieldProps) {
  const { t } = useTranslation();
  const hasInbox = useWorkspaceInfo()?.sampleTools;
  const [stage, setStage] = useState<'new' | 'sending' | 'sent' | 'delayed'>('new');
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = seconds > 0 ? setTimeout(() => setSeconds(seconds - 1), 1000) : undefined;
    return () => clearTimeout(timer);
  }, [seconds]);

  async function ask(): Promise<void> {
    setStage('sending');
    try {
      const { resendSeconds, delayed } = await send();
      setSeconds(resendSeconds);
      setStage(delayed ? 'delayed' : 'sent');
      field.onValueChange('');
    } catch (error) {
      setStage('new');
      setSeconds(Number(failureOf(error).params.seconds ?? 0));
      onFailure(error);
    }
  }

  const sent = (
    <span role="status">
      {t(stage === 'delayed' ? 'form.codeDelayed' : ifKnown ? 'form.codeSentIfKnown' : 'form.codeSent', {
        minutes: CODE_MINUTES,
      })}{' '}
      {hasInbox && (
        <button type="button" className="text-button" onClick={() => host.openWindow('/sample-inbox')}>
          {t('sample.openInbox')}
        </button>
      )}
    </span>
  );
  const button = (
    <Button
      className="send-code"
      disabled={seconds > 0}
      loading={stage === 'sending'}
      text={seconds > 0 ? t('form.sendAgainIn', { seconds }) : t('form.sendCode')}
      onClick={() => void ask()}
    />
  );
  return (
    <InputField
      label={t('form.code')}
      inputMode="numeric"
      autoComplete="one-time-code"
      hint={(stage === 'sent' || stage === 'delayed') && sent}
      beside={button}
      {...field}
    />
  );
}
