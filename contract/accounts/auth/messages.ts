import type { Translated } from '../../core/messages.ts';

export const authMessages = {
  unauthorized: {
    en: 'You are not signed in, or your sign-in has expired. Sign in again.',
    zh: '未登录或登录已过期，请重新登录。',
  },
  forbidden: { en: 'You do not have access rights.', zh: '您没有访问权限。' },
  loginLinkInvalid: {
    en: 'This sign-in link was already used or has expired. Ask for a new one.',
    zh: '此登录链接已被使用或已过期，请重新获取。',
  },
  userNotFound: { en: 'There is no user named "{{username}}".', zh: '不存在名为“{{username}}”的用户。' },
  nameTaken: { en: 'The name "{{username}}" is already registered.', zh: '用户名“{{username}}”已被注册。' },
  emailTaken: { en: 'The e-mail address {{email}} is already registered.', zh: '邮箱 {{email}} 已被注册。' },
  phoneTaken: { en: 'The phone number {{phone}} is already registered.', zh: '手机号 {{phone}} 已被注册。' },
  loginFailed: { en: 'The user does not exist, or the password is wrong.', zh: '用户不存在或密码错误。' },
  accountLocked: {
    en: 'After 5 wrong entries, this account is locked for 10 minutes.',
    zh: '连续输错 5 次，账户已锁定 10 分钟。',
  },
  accountDisabled: {
    en: 'This account is disabled. Contact the platform to have it back.',
    zh: '此账户已停用，请联系平台恢复。',
  },
  notActivated: { en: 'This account is not activated yet.', zh: '此账户尚未激活。' },
  passwordNotSet: {
    en: 'The initial password is not set. Sign in another way, or reset the password.',
    zh: '尚未设置初始密码。请使用其他方式登录，或重置密码。',
  },
  passwordAlreadySet: {
    en: 'This account already has a password. Change it under Personal information.',
    zh: '此账户已设置密码，可在“个人信息”中修改。',
  },
  oldPasswordWrong: { en: 'The original password is wrong.', zh: '原密码错误。' },
  passwordWrong: { en: 'The password is wrong.', zh: '密码错误。' },
  passwordUnchanged: { en: 'The new password is the same as the old one.', zh: '新密码不能与旧密码相同。' },
  captchaWrong: {
    en: 'The characters were wrong or have expired. Try the new picture.',
    zh: '图形验证码错误或已过期，请输入新的验证码。',
  },
  codeWrong: { en: 'The verification code is wrong or has expired.', zh: '验证码错误或已过期。' },
  codeTooSoon: {
    en: 'A code was just sent. You can ask again in {{seconds}} s.',
    zh: '验证码刚刚已发送，请在 {{seconds}} 秒后重试。',
  },
  tooManyRequests: {
    en: 'There were too many attempts. Try again in {{minutes}} min.',
    zh: '尝试次数过多，请在 {{minutes}} 分钟后重试。',
  },
  activationExpired: {
    en: 'This activation link was already used or has expired. Ask for a new one on the sign-in page.',
    zh: '此激活链接已被使用或已过期，请在登录页重新获取。',
  },
  mailNotOffered: {
    en: 'This platform is not set up to send e-mail. Contact its staff.',
    zh: '此平台未配置邮件发送，请联系平台工作人员。',
  },
  smsNotOffered: { en: 'This platform is not set up to send text messages.', zh: '此平台未配置短信发送。' },
  smsRefused: {
    en: 'This number cannot receive our text messages. Check it, or use e-mail.',
    zh: '此号码无法接收短信。请检查号码，或改用邮箱。',
  },
  smsFailed: {
    en: 'The text message could not be sent. Try again, or use e-mail.',
    zh: '短信发送失败。请重试，或改用邮箱。',
  },
  totpRequired: { en: 'Enter the code from your authenticator app.', zh: '请输入身份验证器应用中的验证码。' },
  totpWrong: {
    en: 'This code is wrong or was already used. Enter the one that the app shows next.',
    zh: '验证码错误或已被使用，请输入应用显示的下一个验证码。',
  },
  totpAlreadyOn: {
    en: 'Two-step sign-in is already on. Turn it off before you set up another app.',
    zh: '两步验证已开启。如需更换应用，请先关闭。',
  },
  signInExpired: { en: 'This took too long. Start again.', zh: '操作已超时，请重新开始。' },
  ssoNotOffered: { en: 'This platform has no single sign-on.', zh: '此平台未配置单点登录。' },
  ssoUnreachable: {
    en: 'The sign-in provider cannot be reached. Try again, or sign in another way.',
    zh: '无法连接登录服务商。请重试，或使用其他方式登录。',
  },
  ssoRefused: {
    en: "The provider's answer could not be verified, or has expired. Start the sign-in again.",
    zh: '无法验证登录服务商的响应，或响应已过期。请重新登录。',
  },
  ssoDeclined: { en: 'The sign-in was canceled at the provider.', zh: '已在登录服务商处取消登录。' },
  ssoNotRegistered: { en: 'No account here belongs to this sign-in yet.', zh: '此登录身份尚未在本平台注册。' },
  ssoAddressUnverified: {
    en: 'An account already uses {{email}}, and the address is not verified on both sides. Sign in with an e-mail code.',
    zh: '已有账户使用 {{email}}，但该邮箱未在双方完成验证。请使用邮箱验证码登录。',
  },
  ssoAddressUnconfirmed: {
    en: 'An account names {{email}} but has not confirmed it. If it is yours, sign in with its password or a login link, and confirm the address under Personal information. If not, register with an e-mail code.',
    zh: '已有账户填写了 {{email}}，但尚未确认。如果该账户属于您，请使用密码或登录链接登录，并在“个人信息”中确认邮箱；否则请使用邮箱验证码注册。',
  },
  lastAdmin: {
    en: 'This is the only admin who can sign in. Make another admin first.',
    zh: '这是唯一可登录的管理员，请先设置另一位管理员。',
  },
  ownerIsFixed: {
    en: "The account “owner” belongs to the workspace's folder, and cannot be changed.",
    zh: '“owner”账户属于工作区文件夹，无法更改。',
  },
  userNameDiffers: { en: 'This is not the user name of your account.', zh: '这不是您账户的用户名。' },
  tooManyTokens: {
    en: 'An account has at most {{limit}} API tokens. Revoke one first.',
    zh: '每个账户最多有 {{limit}} 个 API 令牌，请先撤销一个。',
  },
  fileMissing: { en: 'Choose a file that is not empty.', zh: '请选择非空文件。' },
  uploadTooLarge: { en: 'The file is larger than {{megabytes}} MB.', zh: '文件超过 {{megabytes}} MB。' },
  imageType: { en: 'A picture must be a JPG or PNG file.', zh: '图片仅支持 JPG 或 PNG 格式。' },
  badSetting: { en: 'The setting {{name}} is not valid: {{reason}}', zh: '配置项 {{name}} 无效：{{reason}}' },
  mailFailed: {
    en: "The e-mail could not be sent, and the platform's staff have been told. Try again later.",
    zh: '邮件发送失败，已通知平台工作人员。请稍后重试。',
  },
  mailRefused: { en: 'This address does not take our e-mail. Check it.', zh: '此邮箱无法接收我们的邮件，请检查地址。' },
} satisfies Record<string, Translated>;
