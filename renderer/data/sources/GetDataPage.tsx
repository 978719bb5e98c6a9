import { Callout } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { SourceId, SourceInfo } from '../../../contract/data/sources/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useChoice, useFilter, useFilterEdit } from '../../client/filter/index.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { CodeTables } from '../codes/index.ts';
import { FetchBar } from './FetchBar.tsx';
import { FetchedList } from './FetchedList.tsx';
import { SourceChoice } from './SourceChoice.tsx';
import { SourceList } from './SourceList.tsx';
import { filterOf, wishOf, wordsOf } from './wish.ts';
import { WishForm } from './WishForm.tsx';

/** The wish is the address's filter, so that any view can open this page filled in. */
function NewFetch({ sources }: { sources: SourceInfo[] }) {
  const { t } = useTranslation();
  const filter = useFilter();
  const editFilter = useFilterEdit();
  const [countries, setCountries] = useChoice('countries', ['some', 'all'], 'some');
  const isWorldwide = countries === 'all';
  const [preferred, setPreferred] = useState<SourceId>();
  const wish = wishOf(filter);
  const hasCountry = isWorldwide || wish.reporters.length > 0;
  const asked = { ...wish, reporters: isWorldwide ? [] : wish.reporters };
  const { data: suggestions = [], isStale } = useCall('suggestSources', hasCountry ? asked : null);
  const { selection } = suggestions.find((one) => one.selection.source === preferred) ?? suggestions[0] ?? {};
  const source = sources.find(({ id }) => id === selection?.source);
  const isReady = selection && source && !isStale && wish.hs.length > 0;
  return (
    <Panel
      title={t('getData.question')}
      className="new-fetch"
      footer={t(sources.some(({ isFictional }) => isFictional) ? 'getData.noContact' : 'getData.contact')}
    >
      <WishForm
        wish={wish}
        words={wordsOf(filter)}
        isWorldwide={isWorldwide}
        usualFrom={selection?.from}
        onChange={(change) => editFilter((now) => filterOf({ ...wishOf(now), ...change }), { replace: true })}
        onWorldwide={(isAll) => setCountries(isAll ? 'all' : 'some')}
      />
      {source && (
        <SourceChoice suggestions={suggestions} sources={sources} chosen={source.id} onChoose={setPreferred} />
      )}
      <FetchBar
        offer={isReady ? { selection, source } : undefined}
        hint={wish.hs.length === 0 ? t('getData.chooseProduct') : hasCountry ? '' : t('getData.chooseCountry')}
      />
    </Panel>
  );
}

export function GetDataPage() {
  const { t } = useTranslation();
  return (
    <Page title={t('getData.title')} subject={t('getData.subject')}>
      <Loaded call={useCall('sources', {}, { quiet: true })}>
        {(sources) => (
          <div className="get-data">
            {sources.some(({ isFictional }) => isFictional) && (
              <Callout compact icon="lab-test" intent="warning">
                {t('getData.fictionalExplained')}
              </Callout>
            )}
            <NewFetch sources={sources} />
            <FetchedList />
            <SourceList sources={sources} />
            <CodeTables />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
