import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Listing } from '../../../../contract/platform/kit/index.ts';
import { newsResource as resource } from '../../../../contract/content/news/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { useAppNavigate } from '../../../client/navigation.tsx';
import { LinkButton } from '../../../ui/LinkButton.tsx';
import { Loaded } from '../../../ui/Loaded.tsx';
import { Page } from '../../../ui/Page.tsx';
import { Pager, useListQuery, usePage } from '../../../ui/Pager.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { toast } from '../../../client/toast.ts';
import { useDebounced } from '../../../ui/use-debounced.ts';
import {
  ExportButton,
  FieldsDialog,
  Filters,
  ResourceTable,
  useCommands,
  useMay,
  useResourceRead,
  type Asking,
} from '../../../platform/kit/index.ts';

const PAGE_SIZE = 20;

/** The kit's list, whose rows open in the editor. */
export function ArticlesPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useAppNavigate();
  const may = useMay(resource);
  const mayList = may('list');
  const page = usePage(PAGE_SIZE);
  const filter = Object.fromEntries(new URLSearchParams(useDebounced(useListQuery()[0].toString())));
  const list = useResourceRead<Listing>(resource, 'list', { ...filter, ...page });
  const [asking, setAsking] = useState<Asking>();
  const commandsFor = useCommands(resource, toast);
  const labels = list.data?.labels ?? {};
  return (
    <Page
      title={resource.title[locale]}
      actions={
        <>
          <ExportButton {...{ resource, filter }} total={list.data?.total ?? 0} />
          {may('edit') && (
            <LinkButton to="/admin/news/write" intent="primary" icon="edit" text={t('news.editor.write')} />
          )}
        </>
      }
    >
      {mayList && <Filters resource={resource} labels={labels} />}
      <div className="panel newsroom-list">
        <Loaded call={list}>
          {(listing) => (
            <>
              {listing.total === 0 ? (
                <EmptyState icon="document" title={t('kit.empty')} />
              ) : (
                <ResourceTable
                  {...{ resource, listing, commandsFor }}
                  onAsk={setAsking}
                  onOpen={(row) => navigate(`/admin/news/write/${Number(row.newsId)}`)}
                />
              )}
              <Pager page={page} total={listing.total} />
            </>
          )}
        </Loaded>
      </div>
      {asking && <FieldsDialog {...{ resource, asking, labels }} onClose={() => setAsking(undefined)} />}
    </Page>
  );
}
