import type { Translated } from '../../core/messages.ts';

export const userMessages = {
  beyondYourPermissions: {
    en: 'This involves the permission {{permission}}, which you do not hold.',
    zh: '此操作涉及权限 {{permission}}，而您没有该权限。',
  },
  emailOrPasswordRequired: {
    en: 'Give an e-mail address or a password, or the user cannot sign in.',
    zh: '请填写邮箱或密码，否则该用户无法登录。',
  },
  roleKeyFormat: {
    en: 'A key has 2 to 40 small letters, digits or underscores, and starts with a letter.',
    zh: '标识须为 2 至 40 个小写字母、数字或下划线，且以字母开头。',
  },
  pagePathFormat: {
    en: 'Enter a page of the app, starting with one slash.',
    zh: '请输入应用内的页面路径，以一个斜杠开头。',
  },
  noSeatLeft: {
    en: 'The enterprise would have more members than its {{seats}} seats.',
    zh: '企业成员数将超过其 {{seats}} 个席位。',
  },
  endsBeforeStart: { en: 'It would end before it starts.', zh: '到期时间不能早于生效时间。' },
  oneRecipientOrAll: { en: 'Choose either one user or everyone.', zh: '请选择一位用户，或勾选所有用户。' },
  mustAgreeToPrivacy: { en: 'To send this, agree to the privacy policy.', zh: '提交前请同意隐私政策。' },
  replyUndeliverable: {
    en: 'This cannot be sent: the sender has no account, and the platform is not set up to send e-mail.',
    zh: '无法发送回复：留言人没有账户，且此平台未配置邮件发送。',
  },
  tooManyAttachments: { en: 'Attach at most 5 files.', zh: '最多可上传 5 个附件。' },
  downloadsBarred: {
    en: "You have no download permission. Contact the platform's staff.",
    zh: '您没有下载权限，请联系平台工作人员。',
  },
  menusEntryStays: {
    en: 'This entry cannot be hidden: it is the way to show entries again.',
    zh: '此菜单项不能隐藏：恢复其他菜单项需要通过它。',
  },
} satisfies Record<string, Translated>;
