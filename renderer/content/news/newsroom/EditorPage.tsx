import { Button, Callout } from '@blueprintjs/core';
import { useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useBlocker, useParams } from 'react-router';
import { idSchema } from '../../../../contract/core/paging.ts';
import type { Row } from '../../../../contract/platform/kit/index.ts';
import {
  articlePath,
  EMPTY_TEXT,
  NEWS_STATUSES,
  newsResource as resource,
  newsroomCalls,
  type StoredWriting,
  type Writing,
} from '../../../../contract/content/news/index.ts';
import { failureText } from '../../../client/failure.ts';
import { submitCall, useCall } from '../../../client/api/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { useAppNavigate } from '../../../client/navigation.tsx';
import type { Stored } from '../../../client/storage.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { InputField, LongField, useForm } from '../../../ui/form/index.ts';
import { LinkButton } from '../../../ui/LinkButton.tsx';
import { Loaded } from '../../../ui/Loaded.tsx';
import { Page } from '../../../ui/Page.tsx';
import { LoadingState } from '../../../ui/states.tsx';
import { toast } from '../../../client/toast.ts';
import { FieldsDialog, useCommands, useMay, useResourceRead, type Asking } from '../../../platform/kit/index.ts';
import { DraftButton } from './DraftButton.tsx';
import { Placement } from './Placement.tsx';
import { RichTextField } from './RichTextField.tsx';
import { useUnsaved, type Unsaved } from './unsaved.ts';

const BLANK: Writing = {
  ...{ titleEn: '', titleZh: '', summaryEn: '', summaryZh: '', sourceEn: '', sourceZh: '' },
  ...{ contentEn: EMPTY_TEXT, contentZh: EMPTY_TEXT, kind: 'trade', level: 'public', productIds: [] },
  ...{ topicId: null, industryId: null, labelId: null, pictureId: null, releaseTime: null },
};
const OUTDATED = { code: null, key: 'apiMsg.articleChanged', params: {} };
const LANGUAGES = ['En', 'Zh'] as const;
const STEPS = ['submit', 'publish', 'reject', 'discard', 'withdraw'] as const;

interface EditorProps {
  /** Follows the server, while the form keeps what was opened and typed. */
  stored?: StoredWriting;
  unsaved: Stored<Unsaved | null>;
  /** Opens the article again, as it is stored now. */
  onReopen: () => void;
}

function Editor({ stored, unsaved, onReopen }: EditorProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useAppNavigate();
  const mayEdit = useMay(resource)('edit');
  const commandsFor = useCommands(resource, toast);
  const [asking, setAsking] = useState<Asking>();
  const [restored, setRestored] = useState(unsaved.read);
  const [saved, setSaved] = useState<{ values: Writing; revision?: number }>({
    values: stored ?? BLANK,
    revision: restored ? restored.revision : stored?.revision,
  });
  const [drafts, setDrafts] = useState({ En: 0, Zh: 0 });
  const isStored = useRef(false);
  const form = useForm({
    schema: newsroomCalls.saveNews.input,
    initial: restored?.values ?? saved.values,
    prepare: (values) => ({ ...values, newsId: stored?.newsId, revision: saved.revision }),
    async submit(writing): Promise<void> {
      const { newsId, revision } = await submitCall('saveNews', writing);
      setSaved({ values: form.values, revision });
      setRestored(null);
      unsaved.clear();
      toast(t(stored?.online ? 'news.editor.savedForQc' : 'news.editor.saved'));
      isStored.current = !stored;
      if (!stored) navigate(`/admin/news/write/${newsId}`, { replace: true });
    },
  });
  const isChanged = form.values !== saved.values;
  useEffect(() => {
    if (isChanged && !isStored.current) unsaved.write({ values: form.values, revision: saved.revision });
  }, [isChanged, form.values, saved.revision, unsaved]);
  function reopen(): void {
    unsaved.clear();
    onReopen();
  }
  const blocker = useBlocker(() => isChanged && !isStored.current);
  useEffect(() => {
    // A desktop window would refuse to close without saying why.
    if (!isChanged || !location.protocol.startsWith('http')) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [isChanged]);

  // Nobody may pass a text other than the one on their screen.
  const isOutdated = stored !== undefined && stored.revision > (saved.revision ?? 0) && !form.isRunning;
  const row = useResourceRead<Row>(resource, 'get', stored ? { newsId: stored.newsId } : null).data;
  const mayStep = !isChanged && row?.revision === saved.revision;
  const isStep = (name: (typeof STEPS)[number], { title }: Asking): boolean =>
    resource.actions[name].label[locale] === title;
  const steps = (row ? commandsFor(row) : [])
    .filter((step) => STEPS.some((name) => isStep(name, step)))
    .map((step): Asking =>
      isStep('discard', step) ? { ...step, submit: (...sent) => step.submit(...sent).then(reopen) } : step,
    );
  const labels = stored?.labels ?? {};
  const actions = (
    <>
      {stored?.online && (
        <LinkButton to={articlePath(stored)} variant="minimal" icon="eye-open" text={t('news.editor.view')} />
      )}
      {steps.map((step) => (
        <Button key={step.title} text={step.title} disabled={!mayStep} onClick={() => setAsking(step)} />
      ))}
      {mayEdit && <Button type="submit" intent="primary" text={t('common.save')} loading={form.isRunning} />}
    </>
  );
  const state = [NEWS_STATUSES[stored?.status ?? 'draft'][locale], ...(isChanged ? [t('news.editor.unsaved')] : [])];
  return (
    <form className="form newsroom" noValidate onSubmit={form.onSubmit}>
      <Page
        title={stored ? t('news.editor.edit') : t('news.editor.write')}
        subject={state.join(' · ')}
        actions={actions}
      >
        {(form.failure ?? isOutdated) && (
          <Callout intent="danger" role="alert">
            {failureText(form.failure ?? OUTDATED, locale)}{' '}
            {isOutdated && !isChanged && <Button size="small" text={t('news.editor.reopen')} onClick={reopen} />}
          </Callout>
        )}
        {restored && (
          <Callout intent="primary" icon="history" role="status">
            {t('news.editor.restored')} <Button size="small" text={t('news.editor.dropRestored')} onClick={reopen} />
          </Callout>
        )}
        {stored?.online && stored.status !== 'published' && (
          <Callout icon="eye-open">{t('news.editor.stillOnline')}</Callout>
        )}
        {stored?.remarks && (
          <Callout intent="warning">{t('news.editor.sentBack', { remarks: stored.remarks })}</Callout>
        )}
        <Placement form={form} labels={labels} />
        <div className="newsroom-languages">
          {LANGUAGES.map((language) => (
            <div key={language} className="panel">
              {mayEdit && (
                <DraftButton
                  form={form}
                  into={language}
                  onText={() => setDrafts((made) => ({ ...made, [language]: made[language] + 1 }))}
                />
              )}
              <InputField label={t(`news.editor.title${language}`)} {...form.field(`title${language}`)} />
              <LongField label={t(`news.editor.summary${language}`)} {...form.field(`summary${language}`)} />
              <RichTextField
                key={drafts[language]}
                label={t(`news.editor.content${language}`)}
                {...form.field(`content${language}`)}
              />
              <InputField label={t(`news.editor.source${language}`)} {...form.field(`source${language}`)} />
            </div>
          ))}
        </div>
      </Page>
      {asking && <FieldsDialog {...{ resource, asking, labels }} onClose={() => setAsking(undefined)} />}
      {blocker.state === 'blocked' && (
        <Confirm
          title={t('news.editor.leave')}
          explanation={t('news.editor.leaveExplained')}
          run={() =>
            new Promise(() => {
              unsaved.clear();
              blocker.proceed();
            })
          }
          onClose={() => blocker.reset()}
        />
      )}
    </form>
  );
}

export function EditorPage() {
  const newsId = idSchema.safeParse(useParams().newsId).data;
  const call = useCall('readWriting', newsId ? { newsId } : null, { quiet: true });
  const unsaved = useUnsaved(newsId);
  const [openedId, setOpenedId] = useState<number>();
  const [reopenings, setReopenings] = useState(0);
  // The form must not start from an answer in the cache that is being replaced.
  if (openedId !== newsId && call.data?.newsId === newsId && !call.isFetching) setOpenedId(newsId);
  // Once it is open, a refresh that fails must not take away what was typed.
  if (!unsaved || (newsId && (!call.data || openedId !== newsId)))
    return <Loaded call={call}>{() => <LoadingState />}</Loaded>;
  function reopen(): void {
    setOpenedId(undefined);
    setReopenings(reopenings + 1);
  }
  return <Editor key={`${newsId} ${reopenings}`} stored={call.data} unsaved={unsaved} onReopen={reopen} />;
}
