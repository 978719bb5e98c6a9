import { useTranslation } from 'react-i18next';
import type { Locale } from '../../contract/core/messages.ts';

export * from '../../presentation/words/i18n.ts';

export function useLocale(): Locale {
  return useTranslation().i18n.language === 'zh' ? 'zh' : 'en';
}
