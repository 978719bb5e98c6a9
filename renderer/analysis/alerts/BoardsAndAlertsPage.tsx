import { useTranslation } from 'react-i18next';
import { Page } from '../../ui/Page.tsx';
import { Boards, SavedViews } from '../boards/index.ts';
import { Alerts, Watches } from './lists.tsx';

export function BoardsAndAlertsPage() {
  const { t } = useTranslation();
  return (
    <Page title={t('boards.title')}>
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
