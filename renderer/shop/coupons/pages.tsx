import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { COUPON_STATES, couponCalls } from '../../../contract/shop/coupons/index.ts';
import { submitCall, useAction, useCall } from '../../client/api/index.ts';
import { FormDialog, InputField, useForm } from '../../ui/form/index.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { useListQuery } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { Switcher } from '../../ui/Switcher.tsx';
import { toast } from '../../client/toast.ts';
import { useBuying } from '../listing/index.ts';
import { CouponCard } from './CouponCard.tsx';

function CodeDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const form = useForm({
    schema: couponCalls.activateCoupon.input,
    initial: { couponCode: '' },
    async submit(input) {
      await submitCall('activateCoupon', input);
      toast(t('coupons.collected'));
      onClose();
    },
  });
  return (
    <FormDialog title={t('coupons.enterCode')} action={t('coupons.activate')} form={form} onClose={onClose}>
      <InputField label={t('coupons.code')} autoComplete="off" autoFocus {...form.field('couponCode')} />
    </FormDialog>
  );
}

export function CodeButton() {
  const { t } = useTranslation();
  const { asUser } = useBuying();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon="key" text={t('coupons.enterCode')} onClick={() => asUser(() => setOpen(true))} />
      {isOpen && <CodeDialog onClose={() => setOpen(false)} />}
    </>
  );
}

export function CollectionCentrePage() {
  const { t } = useTranslation();
  const pool = useCall('couponPool', {}, { quiet: true });
  const receive = useAction('receiveCoupon');
  const { asUser } = useBuying();
  const actions = (
    <>
      <CodeButton />
      <LinkButton to="/coupon/my-coupon" text={t('coupons.mine')} />
    </>
  );
  return (
    <Page title={t('coupons.centre')} actions={actions}>
      <Loaded call={pool}>
        {(coupons) =>
          coupons.length === 0 ? (
            <EmptyState icon="tag" title={t('coupons.noneToCollect')} description={t('coupons.noneToCollectHint')} />
          ) : (
            <div className="card-grid">
              {coupons.map(({ received, left, ...coupon }) => (
                <CouponCard key={coupon.couponId} coupon={coupon}>
                  <Button
                    intent="primary"
                    disabled={received || left === 0 || receive.isRunning}
                    text={received ? t('coupons.collected') : left === 0 ? t('coupons.runOut') : t('coupons.collect')}
                    onClick={() => asUser(() => void receive.run({ couponId: coupon.couponId }))}
                  />
                </CouponCard>
              ))}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

export function MyCouponsPage() {
  const { t } = useTranslation();
  const [query, change] = useListQuery();
  const state = COUPON_STATES[Number(query.get('status'))] ?? 'notUsed';
  const held = useCall('myCoupons', { status: COUPON_STATES.indexOf(state) }, { quiet: true });
  return (
    <Page title={t('coupons.mine')} actions={<CodeButton />}>
      <div className="toolbar">
        <Switcher
          label={t('messages.show')}
          options={COUPON_STATES}
          labelOf={(one) => t(`coupons.states.${one}`)}
          value={state}
          onChange={(one) => change({ status: String(COUPON_STATES.indexOf(one)) })}
        />
      </div>
      <Loaded call={held}>
        {(coupons) =>
          coupons.length === 0 ? (
            <EmptyState icon="tag" title={t('coupons.none')}>
              <LinkButton to="/coupon/collection-center" text={t('coupons.centre')} />
            </EmptyState>
          ) : (
            <div className="card-grid">
              {coupons.map((coupon) => (
                <CouponCard key={coupon.userCouponNo} coupon={coupon}>
                  {coupon.state === 'notUsed' && <LinkButton to="/eShop" text={t('coupons.use')} />}
                </CouponCard>
              ))}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
