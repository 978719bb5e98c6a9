import { AnchorButton, Button } from '@blueprintjs/core';
import { useCallback, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { methodLabel, type PayOption } from '../../../contract/shop/orders/index.ts';
import { PAY_RESULT_PAGE, type PayAttempt } from '../../../contract/shop/payments/index.ts';
import { failureText } from '../../client/failure.ts';
import { useAction, type Output } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { useWorkspaceInfo } from '../../client/workspace.ts';
import { desktop } from '../../client/host/index.ts';
import { formatCurrency, formatDateTime } from '../../client/format.ts';
import { QrCode } from '../../ui/QrCode.tsx';
import { LoadingState } from '../../ui/states.tsx';
import { toastFailure } from '../../client/toast.ts';
import { useCountdown } from '../../ui/use-countdown.ts';
import type { PayMethod } from '../../../contract/core/money.ts';

/** In the sample a code leads to a simulator on this computer, which no phone can reach. */
function SimulatorLink({ attempt: { url, returnUrl } }: { attempt: PayAttempt }) {
  const { t } = useTranslation();
  const text = t('orders.openSimulator');
  if (!useWorkspaceInfo()?.sampleTools) return null;
  const controlled = desktop;
  if (!controlled) return <AnchorButton role="link" href={url} target="_blank" rel="noreferrer" text={text} />;
  return (
    <Button text={text} onClick={() => void controlled.run('openControlled', { url, returnUrl }).catch(toastFailure)} />
  );
}

function LiveCode({
  attempt,
  name,
  onRenew,
}: {
  attempt: PayAttempt & { until: number };
  name: string;
  onRenew: () => void;
}) {
  const { t } = useTranslation();
  const seconds = useCountdown(attempt.until);
  if (seconds === 0) {
    return (
      <>
        <p>{t('orders.codeExpired')}</p>
        <Button intent="primary" icon="refresh" text={t('orders.newCode')} onClick={onRenew} />
      </>
    );
  }
  return (
    <>
      <QrCode text={attempt.url} label={t('orders.scan', { name })} size={208} />
      <p>{t('orders.scan', { name })}</p>
      <p className="muted number" role="timer">
        {t('orders.codeLasts', { time: `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}` })}
      </p>
      <SimulatorLink attempt={attempt} />
    </>
  );
}

export function QrPayment({ orderNo, payType }: { orderNo: string; payType: PayMethod }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { run, failure, isRunning } = useAction('createNative', { quiet: true });
  const [attempt, setAttempt] = useState<PayAttempt & { until: number }>();
  const fetchCode = useCallback(() => {
    void run({ orderNo, payType, locale }).then((made) =>
      setAttempt(made && { ...made, until: Date.now() + made.secondsLeft * 1000 }),
    );
  }, [run, orderNo, payType, locale]);
  // React may run an effect twice, and a second code would close the first.
  const hasAsked = useRef(false);
  useEffect(() => {
    if (!hasAsked.current) fetchCode();
    hasAsked.current = true;
  }, [fetchCode]);

  if (failure) {
    return (
      <>
        <p role="alert" className="form-problem">
          {failureText(failure, locale)}
        </p>
        <Button icon="refresh" text={t('common.retry')} onClick={fetchCode} />
      </>
    );
  }
  return attempt && !isRunning ? (
    <LiveCode attempt={attempt} name={methodLabel(payType)[locale]} onRenew={fetchCode} />
  ) : (
    <LoadingState />
  );
}

/** The provider's own page takes the payer's details: in the controlled window, or in this tab of a browser. */
export function PagePayment({ orderNo, option: { payType, provider } }: { orderNo: string; option: PayOption }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useAppNavigate();
  const { run, isRunning } = useAction('getPayLink');
  async function open(): Promise<void> {
    const attempt = await run({ orderNo, payType, locale });
    if (!attempt) return;
    const { url, returnUrl } = attempt;
    if (!desktop) location.assign(url);
    else if ((await desktop.run('openControlled', { url, returnUrl })).outcome !== 'canceled')
      navigate(`${PAY_RESULT_PAGE}?orderNo=${orderNo}`);
  }
  return (
    <>
      <p className="muted">{t('orders.pageExplained', { provider })}</p>
      <Button
        size="large"
        intent="primary"
        icon="lock"
        loading={isRunning}
        text={t('orders.goOn')}
        onClick={() => void open().catch(toastFailure)}
      />
    </>
  );
}

export function TransferPayment({ order }: { order: Output<'order'> }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { run, isRunning } = useAction('payOffline');
  const { orderNo, total, received, currencyCode, transferDetails, payType, expireTime } = order;
  return (
    <>
      <p>
        {t('orders.transferExplained', { amount: formatCurrency(total - received, currencyCode, locale), orderNo })}
      </p>
      <p className="prose transfer-details">{transferDetails[locale]}</p>
      {payType === 'offline' ? (
        <p role="status">
          {t('orders.awaitingTransfer')} {expireTime && t('orders.heldUntil', { time: formatDateTime(expireTime) })}
        </p>
      ) : (
        <Button
          size="large"
          intent="primary"
          loading={isRunning}
          text={t('orders.willTransfer')}
          onClick={() => void run({ orderNo })}
        />
      )}
    </>
  );
}
