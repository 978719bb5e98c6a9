import { useCallback } from 'react';
import type { SignIn } from '../../contract/accounts/auth/index.ts';
import { useAppNavigate } from './navigation.tsx';
import { returnPath } from './remembered.ts';
import { useAppDispatch, userChanged } from './api/store.ts';

/** What follows every sign-in: nothing of the last user stays, and the page that one came from opens. */
export function useSignedIn(): (signIn: SignIn) => void {
  const dispatch = useAppDispatch();
  const navigate = useAppNavigate();
  return useCallback(
    ({ needsPassword }) => {
      dispatch(userChanged());
      navigate(needsPassword ? '/initialize-password' : returnPath.read(), { replace: true });
    },
    [dispatch, navigate],
  );
}
