import { useTranslation } from 'react-i18next';
import type { Shortlist } from '../../../contract/analysis/sourcing/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useParam, useViewAddress } from '../../client/filter/index.ts';
import { AppLink } from '../../client/navigation.tsx';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { ShortlistPanel } from './ShortlistPanel.tsx';

function Shortlists({ lists }: { lists: Shortlist[] }) {
  const { t } = useTranslation();
  const addressOf = useViewAddress();
  const [wanted] = useParam('list');
  const shown = lists.find(({ id }) => String(id) === wanted) ?? lists[0];
  if (!shown) {
    return (
      <EmptyState icon="bookmark" title={t('sourcing.noLists')} description={t('sourcing.noListsAdvice')}>
        <LinkButton to={addressOf('sourcing')} intent="primary" text={t('sourcing.title')} />
      </EmptyState>
    );
  }
  return (
    <div className="shortlists">
      <ul className="panel shortlist-names" aria-label={t('sourcing.shortlists')}>
        {lists.map(({ id, name, companies }) => (
          <li key={id}>
            <AppLink to={`/my-database/shortlists?list=${id}`} aria-current={id === shown.id || undefined}>
              <span className="ellipsis">{name}</span>
              <span className="badge">{companies.length}</span>
            </AppLink>
          </li>
        ))}
      </ul>
      <ShortlistPanel key={shown.id} list={shown} />
    </div>
  );
}

export function ShortlistsPage() {
  const { t } = useTranslation();
  const call = useCall('shortlists', {}, { quiet: true });
  return (
    <Page title={t('sourcing.shortlists')}>
      <Loaded call={call}>{(lists) => <Shortlists lists={lists} />}</Loaded>
    </Page>
  );
}
