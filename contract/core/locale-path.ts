import type { Locale } from './messages.ts';

const CHINESE_PREFIX = /^\/zh(?=$|[/?#])/;

export function localeOfPath(path: string): Locale {
  return CHINESE_PREFIX.test(path) ? 'zh' : 'en';
}

export function withoutLocale(path: string): string {
  // A second slash would name another host.
  return `/${path.replace(CHINESE_PREFIX, '').replace(/^[/\\]+/, '')}`;
}

export function withLocale(path: string, locale: Locale): string {
  const bare = withoutLocale(path);
  return locale === 'en' ? bare : `/zh${bare.replace(/^\/(?=$|[?#])/, '')}`;
}
