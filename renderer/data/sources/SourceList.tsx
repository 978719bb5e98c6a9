import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { z } from 'zod';
import { LICENCE_PERMISSION, type SourceInfo, type TradeSource } from '../../../contract/data/sources/index.ts';
import { submitCall } from '../../client/api/index.ts';
import { formatDate } from '../../client/format.ts';
import { useLocale } from '../../client/i18n.ts';
import { usePermission } from '../../client/session.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { FormDialog, LongField, useForm } from '../../ui/form/index.ts';
import { Panel } from '../../ui/Page.tsx';
import { KeyActions, KeyBadge } from './keys.tsx';

const statementSchema = z.object({ statement: z.string().trim().min(1, 'licenceMissing').max(1000, 'valueTooLong') });

interface LicenceProps {
  id: TradeSource;
  source: SourceInfo;
}

function LicenceDialog({ id, source, onClose }: LicenceProps & { onClose: () => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const name = source.name[locale];
  const form = useForm({
    schema: statementSchema,
    initial: { statement: source.licence?.statement ?? '' },
    submit: ({ statement }) => submitCall('stateLicence', { source: id, statement }).then(onClose),
  });
  return (
    <FormDialog
      title={t('getData.licence.title', { name })}
      action={t('getData.licence.confirm')}
      form={form}
      onClose={onClose}
    >
      <p>{source.terms[locale]}</p>
      <LongField label={t('getData.licence.statement')} hint={t('getData.licence.hint')} {...form.field('statement')} />
    </FormDialog>
  );
}

function LicenceActions({ id, source }: LicenceProps) {
  const { t } = useTranslation();
  const name = source.name[useLocale()];
  const [open, setOpen] = useState<'state' | 'withdraw'>();
  const close = (): void => setOpen(undefined);
  return (
    <>
      <Button
        icon="endorsed"
        text={t(source.licence ? 'getData.licence.change' : 'getData.licence.state')}
        onClick={() => setOpen('state')}
      />
      {source.licence && (
        <Button variant="minimal" text={t('getData.licence.withdraw')} onClick={() => setOpen('withdraw')} />
      )}
      {open === 'state' && <LicenceDialog id={id} source={source} onClose={close} />}
      {open === 'withdraw' && (
        <Confirm
          title={t('getData.licence.withdraw')}
          explanation={t('getData.licence.withdrawExplained', { name })}
          run={() => submitCall('stateLicence', { source: id, statement: null })}
          onClose={close}
        />
      )}
    </>
  );
}

/** Every source with its terms, its key and, for a vendor, its licence. */
export function SourceList({ sources }: { sources: SourceInfo[] }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const sells = useWorkspaceInfo()?.mode === 'platform';
  const mayLicense = usePermission(LICENCE_PERMISSION) && sells;
  return (
    <Panel title={t('getData.sources')}>
      <ul className="offer-list">
        {sources.map((source) => {
          const { id, name, about, terms, url, licence, resale, isWithheld } = source;
          return (
            <li key={id} aria-label={name[locale]}>
              <div>
                <a href={url} target="_blank" rel="noreferrer">
                  <strong>{name[locale]}</strong>
                </a>{' '}
                <KeyBadge source={source} />
                {sells && isWithheld && <span className="badge source-warning">{t('getData.licence.withheld')}</span>}
                <p>{about[locale]}</p>
                <p className="muted">{terms[locale]}</p>
                {licence && (
                  <p>{t('getData.licence.stated', { date: formatDate(licence.statedAt), text: licence.statement })}</p>
                )}
              </div>
              <div className="toolbar">
                <KeyActions source={source} />
                {mayLicense && id !== 'ecb' && (resale === 'licence' || resale === 'partly') && (
                  <LicenceActions id={id} source={source} />
                )}
              </div>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
