import { Button, Dialog, DialogBody, Icon } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { useCall } from '../../client/api/index.ts';
import { useCurrency } from '../../client/currency.ts';
import { useLocale } from '../../client/i18n.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Price } from '../../ui/Price.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { useBuying } from '../listing/index.ts';

export function MemberDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const offers = useCall('memberOffers', { currencyCode: useCurrency() }, { quiet: true });
  const { buyNow, isRunning } = useBuying();
  return (
    <Dialog isOpen className="member-dialog" title={t('shop.members.open')} onClose={onClose}>
      <DialogBody>
        <Loaded call={offers}>
          {({ types, currencyCode }) => (
            <div className="card-grid">
              {types.length === 0 && <EmptyState icon="badge" title={t('shop.members.none')} />}
              {types.map(({ memberTypeId, name, months, price, downloads, benefits }) => (
                <section key={memberTypeId} className="panel padded member-type" aria-label={name[locale]}>
                  <h2>{name[locale]}</h2>
                  <p>
                    <Price amount={price} currency={currencyCode} />{' '}
                    <span className="muted">{t('shop.members.term', { count: months })}</span>
                  </p>
                  <ul className="ticks">
                    {[
                      t('profile.member.prices'),
                      downloads > 0 && t('shop.members.downloads', { count: downloads }),
                      ...benefits[locale].split('\n'),
                    ]
                      .filter(Boolean)
                      .map((benefit, index) => (
                        <li key={index}>
                          <Icon icon="tick" size={14} />
                          {benefit}
                        </li>
                      ))}
                  </ul>
                  <Button
                    intent="primary"
                    disabled={isRunning}
                    text={t('shop.buyNow')}
                    onClick={() => buyNow([{ item: { kind: 'membership', memberTypeId } }])}
                  />
                </section>
              ))}
            </div>
          )}
        </Loaded>
      </DialogBody>
    </Dialog>
  );
}
