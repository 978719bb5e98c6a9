import { AnchorButton, type AnchorButtonProps } from '@blueprintjs/core';
import { useLinkClickHandler } from 'react-router';
import { useLocale } from '../client/i18n.ts';
import { withLocale } from '../../contract/core/locale-path.ts';

/** A real link that looks like a button. `to` has no locale prefix. */
export function LinkButton({ to, ...button }: Omit<AnchorButtonProps, 'href' | 'onClick'> & { to: string }) {
  const href = withLocale(to, useLocale());
  return <AnchorButton role="link" href={href} onClick={useLinkClickHandler<HTMLElement>(href)} {...button} />;
}
