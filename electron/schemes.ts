/** Of the app's own pages. */
export const APP_SCHEME = 'app';
/** Of links to a view. */
export const LINK_SCHEME = 'portolan';

export const isLink = (target: string): boolean => target.toLowerCase().startsWith(`${LINK_SCHEME}:`);
