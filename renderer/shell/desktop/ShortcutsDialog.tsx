import { Dialog, DialogBody } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { ACTION_NAMES, ACTIONS } from '../../../contract/desktop/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { usePanel } from '../../client/desktop-hooks.ts';
import { Keys } from './Keys.tsx';

export function ShortcutsDialog() {
  const { t } = useTranslation();
  const locale = useLocale();
  return (
    <Dialog {...usePanel('shortcuts')} icon="key-command" title={ACTIONS.shortcuts.label[locale]} className="shortcuts">
      <DialogBody>
        <ul>
          {ACTION_NAMES.filter((action) => ACTIONS[action].keys).map((action) => (
            <li key={action}>
              {ACTIONS[action].label[locale].replace('…', '')}
              <Keys action={action} />
            </li>
          ))}
        </ul>
        <p className="muted">{t('desktop.middleClick')}</p>
      </DialogBody>
    </Dialog>
  );
}
