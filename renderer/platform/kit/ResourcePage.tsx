import { Button, Dialog, DialogBody, DialogFooter, Drawer, TextArea } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import { columnsIn, type Listing, type Resource, type Row } from '../../../contract/platform/kit/index.ts';
import { RESOURCES } from '../../../contract/resources.ts';
import { useLocale } from '../../client/i18n.ts';
import { NotFoundPage } from '../../ui/ErrorPage.tsx';
import { host } from '../../client/host/index.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { Pager, useListQuery, usePage } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { toast, toastFailure } from '../../client/toast.ts';
import { useDebounced } from '../../ui/use-debounced.ts';
import { useCommands } from './commands.ts';
import { ExportButton } from './ExportButton.tsx';
import { FieldsDialog, type Asking } from './FieldsDialog.tsx';
import { Filters } from './Filters.tsx';
import { useMay, useResourceRead } from './resource-calls.ts';
import { ResourceTable } from './ResourceTable.tsx';
import { RowFacts } from './RowFacts.tsx';

const PAGE_SIZE = 20;

function ResultDialog({ text, onClose }: { text: string; onClose: () => void }) {
  const { t } = useTranslation();
  const copy = (): void => void host.copyText(text).then(() => toast(t('form.copied')), toastFailure);
  return (
    <Dialog isOpen title={t('kit.done')} onClose={onClose} canOutsideClickClose={false}>
      <DialogBody>
        <TextArea fill readOnly rows={10} value={text} aria-label={t('kit.done')} />
      </DialogBody>
      <DialogFooter actions={<Button intent="primary" icon="duplicate" text={t('form.copy')} onClick={copy} />} />
    </Dialog>
  );
}

function ResourceList({ resource }: { resource: Resource }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const may = useMay(resource);
  const mayList = may('list');
  const page = usePage(PAGE_SIZE);
  const filter = Object.fromEntries(new URLSearchParams(useDebounced(useListQuery()[0].toString())));
  const list = useResourceRead<Listing>(resource, 'list', { ...filter, ...page });
  const [asking, setAsking] = useState<Asking>();
  const [openId, setOpenId] = useState<Row[string]>();
  const [result, setResult] = useState<string>();
  const commandsFor = useCommands(resource, setResult);
  const { labels = {}, rows = [], total = 0 } = list.data ?? {};
  const open = rows.find((row) => row[resource.id] === openId);
  const title = resource.title[locale];

  const buttons = (row?: Row) =>
    commandsFor(row).map((one) => (
      <Button
        key={one.title}
        text={one.title}
        intent={one.danger ? 'danger' : row ? 'none' : 'primary'}
        variant={one.danger ? 'outlined' : 'solid'}
        onClick={() => setAsking(one)}
      />
    ));
  const actions = (
    <>
      <ExportButton {...{ resource, filter, total }} />
      {buttons()}
    </>
  );

  return (
    <Page title={title} actions={actions}>
      {mayList && <Filters resource={resource} labels={labels} />}
      <div className="panel">
        <Loaded call={list}>
          {(listing) => (
            <>
              {total === 0 ? (
                <EmptyState
                  icon="th-list"
                  title={t('kit.empty')}
                  description={Object.keys(filter).length > 0 ? t('kit.emptyFiltered') : undefined}
                />
              ) : (
                <ResourceTable
                  {...{ resource, listing, commandsFor }}
                  onAsk={setAsking}
                  onOpen={(row) => setOpenId(row[resource.id])}
                />
              )}
              <Pager page={page} total={total} />
            </>
          )}
        </Loaded>
      </div>
      <Drawer isOpen={open !== undefined} title={title} size="min(100%, 520px)" onClose={() => setOpenId(undefined)}>
        {open && (
          <div className="kit-details">
            <div className="toolbar">{buttons(open)}</div>
            <RowFacts columns={columnsIn(resource, locale)} row={open} labels={labels} />
          </div>
        )}
      </Drawer>
      {asking && <FieldsDialog {...{ resource, asking, labels }} onClose={() => setAsking(undefined)} />}
      {result && <ResultDialog text={result} onClose={() => setResult(undefined)} />}
    </Page>
  );
}

/** Every list of the back office, drawn from its declaration in the contract. */
export function ResourcePage() {
  const { name } = useParams();
  const resource = RESOURCES.find((one) => one.name === name);
  return resource ? <ResourceList key={name} resource={resource} /> : <NotFoundPage />;
}
