import { useCallback, type ComponentProps } from 'react';
import { Link, useLocation, useNavigate, type NavigateOptions } from 'react-router';
import { useLocale } from './i18n.ts';
import { withLocale, withoutLocale } from '../../contract/core/locale-path.ts';

/** A real link to a page of the app. `to` has no locale prefix. */
export function AppLink({ to, ...props }: Omit<ComponentProps<typeof Link>, 'to'> & { to: string }) {
  return <Link to={withLocale(to, useLocale())} {...props} />;
}

export function useAppNavigate(): (to: string, options?: NavigateOptions) => void {
  const navigate = useNavigate();
  const locale = useLocale();
  return useCallback((to, options) => void navigate(withLocale(to, locale), options), [navigate, locale]);
}

/** The current path, without its locale prefix or a last slash. */
export function usePagePath(): string {
  return withoutLocale(useLocation().pathname).replace(/(?<=.)\/+$/, '');
}

/** The state of a link that leads to a view with nothing chosen, where the view may choose. An address never has it. */
export const UNCHOSEN = 'unchosen';
