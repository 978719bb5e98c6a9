import { useTranslation } from 'react-i18next';
import { useAction, type Input } from '../../client/api/index.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { useUserInfo } from '../../client/session.ts';
import { toast } from '../../client/toast.ts';

type Wishes = Input<'addToCart'>['items'];

export interface Buying {
  addToCart: (items: Wishes) => void;
  buyNow: (items: Wishes) => void;
  /** Does it for a user, and sends a visitor to sign in first. */
  asUser: (act: () => void) => void;
  isRunning: boolean;
}

export function useBuying(): Buying {
  const { t } = useTranslation();
  const navigate = useAppNavigate();
  const isVisitor = useUserInfo().failure !== undefined;
  const [adding, buying] = [useAction('addToCart'), useAction('buyNow')];
  const asUser = (act: () => void): void => (isVisitor ? navigate('/sign-in') : act());
  return {
    asUser,
    addToCart: (items) => asUser(() => void adding.run({ items }).then((added) => added && toast(t('shop.added')))),
    buyNow: (items) =>
      asUser(
        () =>
          void buying
            .run({ items })
            .then((added) => added && navigate(`/order/order-confirmations?ids=${added.shoppingCartIds.join()}`)),
      ),
    isRunning: adding.isRunning || buying.isRunning,
  };
}
