import { CODE_MINUTES } from '../../../contract/accounts/auth/index.ts';
import type { Locale, Translated } from '../../../contract/core/messages.ts';

export type CodePurpose = 'register' | 'sign-in' | 'reset' | 'change';

interface Letter {
  subject: string;
  text: string;
}

const PURPOSES: Record<CodePurpose, Translated> = {
  register: { en: 'to register', zh: '注册账户' },
  'sign-in': { en: 'to sign in', zh: '登录' },
  reset: { en: 'to reset your password', zh: '重置密码' },
  change: { en: 'to confirm your new contact details', zh: '确认新的联系方式' },
};

/** Short enough for a text message, and without a link, which China bars in those. */
export function codeLetter(purpose: CodePurpose, code: string, locale: Locale): Letter {
  const use = PURPOSES[purpose][locale];
  return locale === 'zh'
    ? {
        subject: `Portolan 验证码：${use}`,
        text: `您的 Portolan 验证码是 ${code}，用于${use}，${CODE_MINUTES} 分钟内有效。请勿告知他人；如非本人操作，请忽略。`,
      }
    : {
        subject: `Your Portolan code ${use}`,
        text: `${code} is your Portolan code ${use}. It lasts ${CODE_MINUTES} minutes. Tell it to nobody.`,
      };
}

export function activationLetter(link: string, days: number, locale: Locale): Letter {
  return locale === 'zh'
    ? {
        subject: '激活您的 Portolan 账户',
        text: `您的 Portolan 账户已创建。请打开以下链接设置密码：\n\n${link}\n\n链接仅可使用一次，${days} 天内有效。`,
      }
    : {
        subject: 'Activate your Portolan account',
        text: `Your Portolan account is ready. Open this link to choose a password:\n\n${link}\n\nIt works once, for ${days} days.`,
      };
}

const CHANGES = {
  password: { en: 'password', zh: '密码' },
  email: { en: 'e-mail address', zh: '邮箱' },
  phone: { en: 'phone number', zh: '手机号' },
  totp: { en: 'two-step sign-in', zh: '两步验证设置' },
} satisfies Record<string, Translated>;
export type SecurityChange = keyof typeof CHANGES;

export function changeLetter(change: SecurityChange, locale: Locale): Letter {
  const what = CHANGES[change][locale];
  return locale === 'zh'
    ? {
        subject: `您的 Portolan ${what}已更改`,
        text: `您的 Portolan 账户的${what}刚刚被更改。如非本人操作，请立即重置密码并联系平台。`,
      }
    : {
        subject: `Your Portolan ${what} was changed`,
        text: `The ${what} of your Portolan account was just changed. If that was not you, reset your password now and contact the platform.`,
      };
}
