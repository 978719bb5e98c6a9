import { AnchorButton, Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { WebinarDetails } from '../../../contract/content/webinars/index.ts';
import { EmptyState } from '../../ui/states.tsx';

function Player({ url }: { url: string }) {
  const { t } = useTranslation();
  const [hasFailed, setFailed] = useState(false);
  if (!hasFailed)
    return (
      <video
        className="webinar-stage"
        aria-label={t('webinars.states.replay')}
        src={url}
        controls
        controlsList="nodownload"
        preload="metadata"
        onError={() => setFailed(true)}
      />
    );
  return (
    <div className="panel webinar-waiting" role="alert">
      <EmptyState icon="error" title={t('webinars.cannotPlay')} description={t('webinars.cannotPlayHint')}>
        <Button icon="refresh" text={t('common.retry')} onClick={() => setFailed(false)} />
      </EmptyState>
    </div>
  );
}

/** The replay for those who may play it. For everyone else, where the webinar stands and what comes next. */
export function Stage({ webinar: { state, unlocked, video, joinUrl } }: { webinar: WebinarDetails }) {
  const { t } = useTranslation();
  if (state === 'replay' && unlocked && video) return <Player key={video.url} url={video.url} />;
  const hint = (): string => {
    if (state === 'replay') return video ? t('webinars.hints.unlock') : t('webinars.hints.replaySoon');
    if (!unlocked) return t('webinars.hints.takeSeat');
    return joinUrl ? t('webinars.hints.join') : t('webinars.hints.addressSoon');
  };
  return (
    <div className="panel webinar-waiting">
      <EmptyState icon={unlocked ? 'video' : 'lock'} title={t(`webinars.states.${state}`)} description={hint()}>
        {joinUrl && (
          <AnchorButton
            role="link"
            intent={state === 'live' ? 'primary' : 'none'}
            icon="share"
            text={t('webinars.join')}
            href={joinUrl}
            target="_blank"
            rel="noopener noreferrer"
          />
        )}
      </EmptyState>
    </div>
  );
}
