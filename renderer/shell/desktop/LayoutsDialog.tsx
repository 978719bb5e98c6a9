import { Button, Dialog, DialogBody, Icon } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { MAX_NAME_LENGTH } from '../../../contract/desktop/index.ts';
import { order, useCommand, useDesktopState, usePanel } from '../../client/desktop-hooks.ts';
import { OneFieldForm } from '../workspaces/index.ts';

export function LayoutsDialog() {
  const { t } = useTranslation();
  const layouts = useDesktopState('layouts');
  const hasWorkspace = useDesktopState('workspace') !== null;
  const save = useCommand('saveLayout');
  return (
    <Dialog {...usePanel('layouts')} icon="grid-view" title={t('desktop.layouts')} className="desktop-dialog">
      <DialogBody>
        {layouts.length === 0 && <p className="muted">{t('desktop.noLayouts')}</p>}
        <ul className="desktop-list">
          {layouts.map(({ name, windows }) => (
            <li key={name} aria-label={name}>
              <Icon icon="grid-view" className="muted" />
              <div className="desktop-list-text">
                <strong className="ellipsis">{name}</strong>
                <span className="muted">{t('desktop.windows', { count: windows })}</span>
              </div>
              <Button size="small" text={t('workspaces.open')} onClick={() => order('openLayout', { name })} />
              <Button
                variant="minimal"
                icon="trash"
                title={t('common.delete')}
                onClick={() => order('deleteLayout', { name })}
              />
            </li>
          ))}
        </ul>
        {hasWorkspace && (
          <OneFieldForm
            label={t('desktop.layoutName')}
            hint={t('desktop.layoutHint')}
            maxLength={MAX_NAME_LENGTH}
            button={t('common.save')}
            state={save}
            onSubmit={(name) => save.run({ name })}
          />
        )}
      </DialogBody>
    </Dialog>
  );
}
