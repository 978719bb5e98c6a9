import type { Translated } from '../../core/messages.ts';

export const fieldMessages = {
  fullNameLength: { en: 'A full name has 2 to 20 characters.', zh: '姓名须为 2 至 20 个字符。' },
  companyLength: { en: 'A company name has 2 to 120 characters.', zh: '公司名称须为 2 至 120 个字符。' },
  departmentLength: { en: 'A department has 2 to 120 characters.', zh: '部门须为 2 至 120 个字符。' },
  userNameLength: { en: 'A user name has 2 to 64 characters.', zh: '用户名须为 2 至 64 个字符。' },
  userNameRequired: { en: 'Enter your e-mail address or user name.', zh: '请输入邮箱或用户名。' },
  emailRequired: { en: 'Enter an e-mail address.', zh: '请输入邮箱。' },
  emailFormat: { en: 'Illegal email format', zh: '邮箱格式不正确' },
  dialCodeFormat: { en: 'A dial code looks like +44.', zh: '国际区号格式如 +86。' },
  phoneRequired: { en: 'Enter a phone number.', zh: '请输入手机号。' },
  phoneFormat: {
    en: 'This is not a phone number. Check its dial code and its digits, of which there are at most 18.',
    zh: '手机号格式不正确，请检查国际区号和号码（最多 18 位）。',
  },
  passwordRequired: { en: 'Enter your password.', zh: '请输入密码。' },
  passwordTooShort: { en: 'A password has at least 6 characters.', zh: '密码至少为 6 个字符。' },
  passwordTooLong: { en: 'A password has at most 128 characters.', zh: '密码最多为 128 个字符。' },
  initialPasswordLength: { en: 'An initial password has 6 to 20 characters.', zh: '初始密码须为 6 至 20 个字符。' },
  passwordsDiffer: { en: 'The two passwords are not the same.', zh: '两次输入的密码不一致。' },
  codeRequired: { en: 'Enter the verification code.', zh: '请输入验证码。' },
  codeFormat: { en: 'The code has 6 digits.', zh: '验证码为 6 位数字。' },
  captchaRequired: { en: 'Enter the characters in the picture.', zh: '请输入图中的字符。' },
  mustAgree: {
    en: 'To register, agree to the terms, the privacy policy and the cookie policy.',
    zh: '注册前请同意服务条款、隐私政策和 Cookie 政策。',
  },
  loginLinkIncomplete: {
    en: 'This link holds no sign-in code. Copy the whole link and try again.',
    zh: '此链接不含登录码，请复制完整链接后重试。',
  },
  tokenNameLength: { en: 'A name has 1 to 60 characters.', zh: '名称须为 1 至 60 个字符。' },
  tokenMinutesRange: { en: 'Enter a whole number from 5 to 43,200.', zh: '请输入 5 至 43,200 的整数。' },
  resendSecondsRange: { en: 'Enter a whole number from 10 to 600.', zh: '请输入 10 至 600 的整数。' },
} satisfies Record<string, Translated>;
