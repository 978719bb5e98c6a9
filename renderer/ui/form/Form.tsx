import { Button, Callout, Dialog, DialogBody, DialogFooter, type Intent } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { failureText } from '../../client/failure.ts';
import { useLocale } from '../../client/i18n.ts';
import type { FormState } from './use-form.ts';

interface FormProps {
  form: Pick<FormState<object>, 'onSubmit' | 'failure' | 'isRunning' | 'isTouched'>;
  /** The words on the button that sends it. */
  action: string;
  intent?: Intent;
  children: ReactNode;
}

function Problem({ form: { failure } }: Pick<FormProps, 'form'>) {
  const locale = useLocale();
  return (
    failure && (
      <Callout className="form-failure" intent="danger" compact role="alert">
        {failureText(failure, locale)}
      </Callout>
    )
  );
}

export function Form({ form, action, intent = 'primary', children }: FormProps) {
  return (
    <form className="form" noValidate onSubmit={form.onSubmit}>
      {children}
      <Problem form={form} />
      <Button className="form-submit" type="submit" intent={intent} loading={form.isRunning} text={action} />
    </form>
  );
}

/** Open for as long as it is rendered. Neither a click outside nor Escape loses what was typed. */
export function FormDialog({
  form,
  action,
  intent = 'primary',
  children,
  title,
  onClose,
}: FormProps & { title: string; onClose: () => void }) {
  const { t } = useTranslation();
  return (
    <Dialog isOpen title={title} onClose={onClose} canOutsideClickClose={false} canEscapeKeyClose={!form.isTouched}>
      <form className="form" noValidate onSubmit={form.onSubmit}>
        <DialogBody>
          {children}
          <Problem form={form} />
        </DialogBody>
        <DialogFooter
          actions={
            <>
              <Button text={t('common.cancel')} onClick={onClose} />
              <Button type="submit" intent={intent} loading={form.isRunning} text={action} />
            </>
          }
        />
      </form>
    </Dialog>
  );
}
