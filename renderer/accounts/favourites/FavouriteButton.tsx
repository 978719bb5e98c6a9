import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { FAVOURITE_TYPES, type FavouriteKind, type TargetId } from '../../../contract/accounts/favourites/index.ts';
import { useAction, useCall } from '../../client/api/index.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { useUserInfo } from '../../client/session.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';

/** A star. `target` is a product's id or a company's name. A local workspace has no favourites, and gets none. */
export function FavouriteButton({ kind, target: targetId }: { kind: FavouriteKind; target: TargetId }) {
  const { t } = useTranslation();
  const navigate = useAppNavigate();
  const hasAccounts = useWorkspaceInfo()?.accounts;
  const isSignedIn = Boolean(useUserInfo().data);
  const type = FAVOURITE_TYPES[kind];
  const isKept = useCall('isFavorite', hasAccounts && isSignedIn ? { type, targetId } : null, { quiet: true }).data;
  const [keep, drop] = [useAction('saveFavorite'), useAction('cancelFavorites')];
  if (!hasAccounts) return null;
  const toggle = (): void => {
    if (!isSignedIn) navigate('/sign-in');
    else void (isKept ? drop.run({ type, targetIds: [targetId] }) : keep.run({ type, targetId }));
  };
  return (
    <Button
      variant="minimal"
      icon={isKept ? 'star' : 'star-empty'}
      intent={isKept ? 'primary' : 'none'}
      title={t('favourites.keep')}
      aria-pressed={isKept === true}
      onClick={toggle}
    />
  );
}
