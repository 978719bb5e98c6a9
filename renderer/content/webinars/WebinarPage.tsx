import { Button, Callout } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { useParams, useSearchParams } from 'react-router';
import { idSchema } from '../../../contract/core/paging.ts';
import { toHttpRequest } from '../../../contract/core/request.ts';
import { MAX_WEBINAR_FILE_BYTES, webinarCalls, type WebinarDetails } from '../../../contract/content/webinars/index.ts';
import { submitCall, uploadFile, useAction, useCall } from '../../client/api/index.ts';
import { useCurrency } from '../../client/currency.ts';
import { useLocale } from '../../client/i18n.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { usePermission } from '../../client/session.ts';
import { host } from '../../client/host/index.ts';
import { safeFileName } from '../../ui/file-name.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { toastFailure } from '../../client/toast.ts';
import { FileList, FileManager, Purchase } from '../../shop/listing/index.ts';
import { WebinarCover } from './cards.tsx';
import { Stage } from './Stage.tsx';
import { meetingSpan, useStateChanges } from './timing.ts';

function Offer({ webinar }: { webinar: WebinarDetails }) {
  const { t } = useTranslation();
  const navigate = useAppNavigate();
  const { run, isRunning } = useAction('quickOrderWebinar');
  const { webinarId, state, held, price, currencyCode } = webinar;
  if (held)
    return (
      <Callout intent="success" compact>
        {t('webinars.youHold')}
      </Callout>
    );
  async function orderAtOnce(): Promise<void> {
    const order = await run({ webinarId, currencyCode, expectedTotal: price });
    if (order?.status === 'pending') navigate(`/product/ProductPay?orderNo=${order.orderNo}`);
  }
  const isReplay = state === 'replay';
  return (
    <Purchase
      listed={webinar}
      item={{ kind: 'webinar', webinarId }}
      terms={isReplay ? t('webinars.replayTerms') : t('webinars.seatTerms')}
      main={{
        text: isReplay ? t('webinars.unlock') : t('webinars.takeSeat'),
        run: () => void orderAtOnce(),
        isRunning,
      }}
    />
  );
}

function Files({ webinar: { webinarId, video, attachments, unlocked } }: { webinar: WebinarDetails }) {
  const { t } = useTranslation();
  if (!usePermission('content:webinar:edit'))
    return <FileList title={t('webinars.files.attachment')} files={attachments} isLocked={!unlocked} />;
  const files = { video: video ? [video] : [], attachment: attachments };
  return (['video', 'attachment'] as const).map((kind) => (
    <Panel key={kind} title={t(`webinars.files.${kind}`)} hint={t(`webinars.limits.${kind}`)}>
      <FileManager
        files={files[kind]}
        addText={t(`webinars.upload.${kind}`)}
        accept={kind === 'video' ? 'video/mp4,video/webm' : undefined}
        maxBytes={MAX_WEBINAR_FILE_BYTES[kind]}
        upload={(file) => uploadFile('uploadWebinarFile', { webinarId, kind }, file)}
        remove={(id) => submitCall('removeWebinarFile', { id })}
      />
    </Panel>
  ));
}

function WebinarView({ webinar }: { webinar: WebinarDetails }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { webinarId, title, description, speaker, industry, state } = webinar;
  const saveCalendar = (): Promise<unknown> =>
    host.saveFile(
      toHttpRequest(webinarCalls.webinarCalendar, { webinarId, locale }).url,
      `${safeFileName(title[locale])}.ics`,
    );
  const facts = [
    [t('webinars.time'), meetingSpan(webinar, locale)],
    [t('webinars.speaker'), speaker[locale]],
    [t('webinars.industry'), industry?.[locale]],
  ];
  return (
    <Page title={title[locale]} actions={<LinkButton to="/webinar" variant="minimal" text={t('webinars.all')} />}>
      <div className="listing-columns">
        <div>
          <Stage webinar={webinar} />
          <p className="panel prose listing-padded">{description[locale]}</p>
          <Files webinar={webinar} />
        </div>
        <aside className="panel listing-purchase">
          <WebinarCover webinar={webinar} />
          <dl className="facts">
            {facts.flatMap(([name, value]) =>
              value ? [<dt key={name}>{name}</dt>, <dd key={`${name}:`}>{value}</dd>] : [],
            )}
          </dl>
          <Offer webinar={webinar} />
          {state !== 'replay' && (
            <Button
              variant="minimal"
              icon="calendar"
              text={t('webinars.addToCalendar')}
              onClick={() => void saveCalendar().catch(toastFailure)}
            />
          )}
        </aside>
      </div>
    </Page>
  );
}

export function WebinarPage() {
  const { t } = useTranslation();
  const [query] = useSearchParams();
  const webinarId = idSchema.safeParse(useParams().webinarId ?? query.get('webinarId')).data;
  const currencyCode = useCurrency();
  const call = useCall('webinarDetails', webinarId ? { webinarId, currencyCode } : null, { quiet: true });
  useStateChanges(call.data && [call.data], call.refetch);
  if (!webinarId || call.failure?.key === 'apiMsg.notFound')
    return (
      <Page title={t('webinars.title')}>
        <EmptyState icon="video" title={webinarId ? t('webinars.gone') : t('webinars.choose')}>
          <LinkButton to="/webinar" intent="primary" text={t('webinars.all')} />
        </EmptyState>
      </Page>
    );
  return <Loaded call={call}>{(webinar) => <WebinarView webinar={webinar} />}</Loaded>;
}
