import { Button, Callout } from '@blueprintjs/core';
import { useEffect, useRef, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useBlocker, type Location } from 'react-router';
import { z } from 'zod';
import { fieldNameSchema } from '../../../contract/data/fields/index.ts';
import { failureText } from '../../client/failure.ts';
import { useParamsEdit } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { toast } from '../../client/toast.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { InputField, useForm } from '../../ui/form/index.ts';
import { Panel } from '../../ui/Page.tsx';
import { NO_EDITOR, type Way } from './editing.ts';

const NAMED = z.object({ name: fieldNameSchema });
const UNNAMED = z.object({ name: z.string() });

/** A change of the filter keeps the editor open. */
function editorAt({ pathname, search }: Location): string {
  const params = new URLSearchParams(search);
  return JSON.stringify([pathname, params.get('new'), params.get('edit')]);
}

interface EditorFrameProps {
  way: Way;
  /** `null` where the editor asks for names itself. */
  name: string | null;
  /** Taken if none is typed. */
  offeredName?: string;
  isChanged: boolean;
  save: (name: string) => Promise<unknown>;
  preview: ReactNode;
  children: ReactNode;
}

/** What every editor has: the field's name, saving, its preview beside it, and a question before work is lost. */
export function EditorFrame({ way, name, offeredName = '', isChanged, save, preview, children }: EditorFrameProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const editParams = useParamsEdit();
  const isSaved = useRef(false);
  const form = useForm({
    schema: name === null ? UNNAMED : NAMED,
    initial: { name: name ?? '' },
    prepare: (values) => ({ name: values.name || offeredName }),
    async submit(values) {
      await save(values.name);
      isSaved.current = true;
      toast(t('fields.saved'));
      editParams(NO_EDITOR);
    },
  });
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      isChanged && !isSaved.current && editorAt(currentLocation) !== editorAt(nextLocation),
  );
  useEffect(() => {
    // A desktop window would refuse to close without saying why.
    if (!isChanged || !location.protocol.startsWith('http')) return undefined;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [isChanged]);

  const nameField = form.field('name');
  const problem = form.failure ? failureText(form.failure, locale) : name === null && nameField.fault;
  const buttons = (
    <div className="toolbar">
      <Button type="submit" intent="primary" loading={form.isRunning} text={t('common.save')} />
      <Button text={t('common.cancel')} onClick={() => editParams(NO_EDITOR)} />
    </div>
  );
  return (
    <div className="field-editor">
      <Panel title={t(`fields.ways.${way}`)}>
        {children}
        <form className="form field-saving" noValidate onSubmit={form.onSubmit}>
          {problem && (
            <Callout className="form-failure" compact role="alert" intent="danger">
              {problem}
            </Callout>
          )}
          {name === null ? (
            buttons
          ) : (
            <InputField label={t('fields.name')} placeholder={offeredName} beside={buttons} {...nameField} />
          )}
        </form>
      </Panel>
      {preview}
      {blocker.state === 'blocked' && (
        <Confirm
          title={t('fields.leave')}
          explanation={t('fields.leaveExplained')}
          run={() => new Promise(() => blocker.proceed())}
          onClose={() => blocker.reset()}
        />
      )}
    </div>
  );
}
