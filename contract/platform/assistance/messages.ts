import type { Translated } from '../../core/messages.ts';

export const assistanceMessages = {
  translationNotOffered: { en: 'No translation service is set up.', zh: '尚未配置翻译服务。' },
  translationUnreachable: {
    en: 'The translation service did not answer. Try again in a moment.',
    zh: '翻译服务没有响应，请稍后重试。',
  },
  translationRefused: {
    en: 'The translation service refused, with status {{status}}: {{reason}}',
    zh: '翻译服务拒绝了请求（状态 {{status}}）：{{reason}}',
  },
} satisfies Record<string, Translated>;
