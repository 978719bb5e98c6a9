import { useTranslation } from 'react-i18next';
import { ROUTINES_PAGE } from '../../../contract/data/folders/index.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Page } from '../../ui/Page.tsx';
import { Boards, SavedViews } from '../boards/index.ts';
import { Alerts, Watches } from './lists.tsx';

export function BoardsAndAlertsPage() {
  const { t } = useTranslation();
  return (
    <Page
      title={t('boards.title')}
      actions={<LinkButton icon="automatic-updates" to={ROUTINES_PAGE} text={t('routines.manage')} />}
    >
      <div className="board">
        <div className="stack">
          <Boards />
          <SavedViews />
          <Watches />
        </div>
        <Alerts />
      </div>
    </Page>
  );
}
