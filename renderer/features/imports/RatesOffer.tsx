import { Button, Callout } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { MESSAGE_PREFIX } from '../../../contract/core/messages.ts';
import { dateOrderSchema, type DateOrder, type Upload } from '../../../contract/imports/index.ts';
import { RATES_PERMISSION, type LoadedRates } from '../../../contract/rates/index.ts';
import { failureText, useAction } from '../../app/api/index.ts';
import { translateMessage, useLocale } from '../../app/i18n.ts';
import { usePermission } from '../../app/session.tsx';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { noteRatesLoaded, readAsTrade } from './wizard.ts';

export function RatesOffer({ upload }: { upload: Upload }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const mayLoad = usePermission(RATES_PERMISSION);
  const { run, isRunning, failure } = useAction('loadRates', { quiet: true });
  const load = async (dateOrder?: DateOrder): Promise<void> => {
    const loaded = await run({ upload: upload.id, dateOrder });
    if (loaded) noteRatesLoaded(upload, loaded);
  };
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
            onClick={() => void load(order)}
          />
        ))}
        <Button text={t('imports.rates.asTrade')} disabled={isRunning} onClick={() => readAsTrade(upload)} />
      </div>
    </Callout>
  );
}

export function RatesLoaded({ loaded: { rates, currencies, warnings } }: { loaded: LoadedRates }) {
  const { t } = useTranslation();
  const locale = useLocale();
  return (
    <Callout compact role="status" intent={warnings.length > 0 ? 'warning' : 'success'} className="import-callout">
      <p>{t('rates.loaded', { count: rates, currencies: currencies.join(', ') })}</p>
      {warnings.map((warning, index) => (
        <p key={index}>{translateMessage(warning, locale)}</p>
      ))}
      <LinkButton size="small" to="/my-database/rates" text={t('imports.rates.see')} />
    </Callout>
  );
}
