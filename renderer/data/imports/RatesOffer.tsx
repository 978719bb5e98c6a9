import { Button, Callout } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { MESSAGE_PREFIX } from '../../../contract/core/messages.ts';
import { dateOrderSchema, type DateOrder, type Upload } from '../../../contract/data/imports/index.ts';
import { RATES_PERMISSION, type LoadedRates } from '../../../contract/data/rates/index.ts';
import { failureText } from '../../client/failure.ts';
import { callServer } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { usePermission } from '../../client/session.ts';
import { useStoringRates } from './rate-loading.tsx';
import { noteRatesLoaded, readAsTrade } from './wizard.ts';

export function RatesOffer({ upload }: { upload: Upload }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const mayLoad = usePermission(RATES_PERMISSION);
  const { run, isRunning, failure, question } = useStoringRates<LoadedRates>((loaded) =>
    noteRatesLoaded(upload, loaded),
  );
  const load = (dateOrder?: DateOrder): void =>
    run((decision) => callServer('loadRates', { upload: upload.id, dateOrder, ...decision }, { quiet: true }));
  if (question) return question;
  const orders = failure?.key === `${MESSAGE_PREFIX}whichDateOrder` ? dateOrderSchema.options : [undefined];
  return (
    <Callout compact intent="primary" icon="exchange" className="import-callout" data-testid="import-rates">
      <p>{t('imports.rates.offer', { file: upload.name })}</p>
      {!mayLoad && <p>{t('imports.rates.notAllowed')}</p>}
      {failure && <p role="alert">{failureText(failure, locale)}</p>}
      <div className="toolbar">
        {orders.map((order) => (
          <Button
            key={order ?? ''}
            intent="primary"
            text={t(`imports.${order ?? 'rates.load'}`)}
            loading={isRunning}
            disabled={!mayLoad}
            onClick={() => load(order)}
          />
        ))}
        <Button text={t('imports.rates.asTrade')} disabled={isRunning} onClick={() => readAsTrade(upload)} />
      </div>
    </Callout>
  );
}
