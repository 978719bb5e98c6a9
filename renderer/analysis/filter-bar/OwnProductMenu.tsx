import { Menu, MenuItem } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { useCall } from '../../client/api/index.ts';
import { useFilterEdit, useViewAddress, withOwnProduct } from '../../client/filter/index.ts';
import { shortened } from '../../../presentation/chart/text.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { moveMenuFocus } from '../../ui/MenuButton.tsx';

/** The user's own groups of HS codes, each of which filters by its codes. */
export function OwnProductMenu({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  const editFilter = useFilterEdit();
  const addressOf = useViewAddress();
  const call = useCall('ownProducts', {}, { quiet: true });
  return (
    <div className="filter-editor">
      <h3>{t('filter.ownProducts.title')}</h3>
      <Loaded call={call}>
        {(products) =>
          products.length === 0 ? (
            <p className="muted filter-rule">{t('filter.ownProducts.none')}</p>
          ) : (
            <Menu className="own-product-menu" aria-label={t('filter.ownProducts.title')} onKeyDown={moveMenuFocus}>
              {products.map(({ id, name, codes }, index) => (
                <MenuItem
                  key={id}
                  text={name}
                  label={shortened(codes.join(', '), 20)}
                  autoFocus={index === 0}
                  onClick={() => {
                    editFilter((filter) => withOwnProduct(filter, codes));
                    onDone();
                  }}
                />
              ))}
            </Menu>
          )
        }
      </Loaded>
      <LinkButton to={addressOf('goods')} variant="outlined" text={t('filter.ownProducts.manage')} />
    </div>
  );
}
