import { createContext, use, useEffect, useRef } from 'react';
import { useLocation, useNavigate, useNavigation, type DataRouter } from 'react-router';

/** The router itself. What its hooks tell lags behind a click by a frame or more. */
export const RouterContext = createContext<DataRouter | undefined>(undefined);

/** Replaces the page with another, unless the user is already on the way elsewhere. `to` has its locale prefix. */
export function Redirect({ to }: { to: string }) {
  const [router, navigate] = [use(RouterContext), useNavigate()];
  const [{ key }, { state }] = [useLocation(), useNavigation()];
  const sentTo = useRef<string>(undefined);
  useEffect(() => {
    const isLeaving = router && (router.state.navigation.state !== 'idle' || router.state.location.key !== key);
    if (isLeaving || sentTo.current === to) return;
    sentTo.current = to;
    void navigate(to, { replace: true });
  }, [router, navigate, key, state, to]);
  return null;
}
