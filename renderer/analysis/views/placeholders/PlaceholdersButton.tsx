import { Button, Dialog, DialogBody, DialogFooter, FormGroup, TextArea } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { calls } from '../../../../contract/calls.ts';
import { useAction, useCall, type Output } from '../../../client/api/index.ts';
import { usePermission } from '../../../client/session.ts';
import { FailedState, LoadingState } from '../../../ui/states.tsx';
import { toast } from '../../../client/toast.ts';

function PlaceholdersForm({ names, onClose }: { names: Output<'placeholders'>; onClose: () => void }) {
  const { t } = useTranslation();
  const [text, setText] = useState(names.added.join('\n'));
  const save = useAction('savePlaceholders');
  const added = text.split('\n').flatMap((line) => line.trim() || []);
  const fits = calls.savePlaceholders.input.safeParse({ added }).success;
  const submit = async (): Promise<void> => {
    if ((await save.run({ added })) === undefined) return;
    toast(t('placeholders.saved'));
    onClose();
  };
  const actions = (
    <>
      <Button text={t('common.cancel')} onClick={onClose} />
      <Button
        intent="primary"
        text={t('common.save')}
        disabled={!fits}
        loading={save.isRunning}
        onClick={() => void submit()}
      />
    </>
  );
  return (
    <>
      <DialogBody>
        <p>{t('placeholders.explanation')}</p>
        <FormGroup
          label={t('placeholders.own')}
          labelFor="placeholder-names"
          intent={fits ? 'none' : 'danger'}
          helperText={fits ? t('placeholders.onePerLine') : t('placeholders.tooLong')}
        >
          <TextArea
            id="placeholder-names"
            fill
            rows={6}
            autoFocus
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </FormGroup>
        <FormGroup label={t('placeholders.builtIn')}>
          <div className="toolbar">
            {names.builtIn.map((name) => (
              <span key={name} className="badge">
                {name}
              </span>
            ))}
          </div>
        </FormGroup>
      </DialogBody>
      <DialogFooter actions={actions} />
    </>
  );
}

function LoadedForm({ onClose }: { onClose: () => void }) {
  const { data, failure, refetch } = useCall('placeholders', {}, { quiet: true });
  if (failure) return <FailedState failure={failure} onRetry={refetch} />;
  return data ? <PlaceholdersForm key={data.added.join('\n')} names={data} onClose={onClose} /> : <LoadingState />;
}

/** Edits the company names, such as "To order", that count as "Not stated". */
export function PlaceholdersButton() {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  if (!usePermission('trade:names:edit')) return null;
  const title = t('placeholders.title');
  return (
    <>
      <Button icon="eye-off" aria-label={title} title={title} onClick={() => setOpen(true)} />
      <Dialog isOpen={isOpen} title={title} canOutsideClickClose={false} onClose={() => setOpen(false)}>
        <LoadedForm onClose={() => setOpen(false)} />
      </Dialog>
    </>
  );
}
