import { z } from 'zod';
import { AppError } from '../../contract/catalogue.ts';
import { reasonOf } from '../../engine/runtime/errors.ts';
import { Refusal, Unreachable } from '../providers/answers.ts';

const ADVICE_BY_CODE: [RegExp, string][] = [
  [
    /^ACQ\.ACCESS_FORBIDDEN$|permissions$/,
    'The app has signed for neither face-to-face payment (当面付) nor order code payment (订单码支付).',
  ],
  [/^ACQ\.SELLER_NOT_EXIST$/, 'PORTOLAN_ALIPAY_SELLER_ID is not that of this account.'],
  [/^APPID_MCHID_NOT_MATCH$/, 'The app is not linked to this merchant. Link it on the merchant platform.'],
  [/^NO_AUTH$/, 'Native payment is not turned on for this merchant.'],
  [/^PAYEE_ACCOUNT/, 'PORTOLAN_PAYPAL_MERCHANT_ID is wrong, or that account is restricted.'],
  [/^isv\.(AMOUNT_NOT_ENOUGH|OUT_OF_SERVICE)$/, 'The account has no money left. Top it up.'],
  [
    /^isv\.(SMS_)?TEMPLATE/,
    'PORTOLAN_ALIYUN_SMS_TEMPLATE_CODE names no approved template with the one variable ${code}.',
  ],
  [/^isv\.(SMS_)?SIGN/, 'PORTOLAN_ALIYUN_SMS_SIGN_NAME is not an approved signature.'],
  [/^isv\.DENY_IP_RANGE$/, "The account takes no requests from this server's region."],
  [/^isp\.RAM_PERMISSION_DENY$/, 'The access key may not use SMS. Give its user that permission.'],
  [/^(21606|21212|21659)$/, 'PORTOLAN_SMS_FROM is not a sender of this account.'],
];

const mailFailureSchema = z.object({ code: z.string(), command: z.string() });

function adviceOnRefusal({ status, code }: Refusal, prefix: string): string {
  const known = ADVICE_BY_CODE.find(([pattern]) => pattern.test(code))?.[1];
  if (known) return known;
  if (status >= 500 || status === 429) return 'The service is down or busy. Try again later.';
  if ([401, 403].includes(status) || /sign|key|timestamp|20404/i.test(code))
    return `The service refuses the credentials. Check the ${prefix}… settings, that they are all for live use or all for testing, and this machine's clock.`;
  return "The service refuses the request. Look its code up in the service's documentation.";
}

function adviceOnMail({ code, command }: z.infer<typeof mailFailureSchema>, reason: string): string {
  if (code === 'EAUTH')
    return 'The mail server refuses the user or the password in PORTOLAN_SMTP_URL. Characters such as @ and # must be percent-encoded.';
  if (/certificate/i.test(reason))
    return "The mail server's certificate is not trusted, or is for another name. Name your own authority in NODE_EXTRA_CA_CERTS.";
  if (code === 'ETLS' || /SSL|TLS/.test(reason))
    return 'No encrypted connection came about. Use smtp:// with port 587, or smtps:// with port 465.';
  if (command === 'MAIL FROM')
    return 'The mail server refuses the sender in PORTOLAN_SMTP_FROM, or wants a user and a password.';
  if (command === 'RCPT TO' || command === 'DATA') return 'The mail server refuses the recipient or the message.';
  return 'The mail server cannot be reached. Check the host and the port in PORTOLAN_SMTP_URL, and that no firewall blocks them.';
}

/** What to do about a service's failure, then the failure itself. `prefix` is that of its settings. */
export function adviceOn(error: unknown, prefix: string): string {
  const reason = reasonOf(error);
  const mail = mailFailureSchema.safeParse(error).data;
  if (error instanceof Refusal) return `${adviceOnRefusal(error, prefix)} (${reason})`;
  if (mail) return `${adviceOnMail(mail, reason)} (${reason})`;
  if (error instanceof Unreachable)
    return `The service cannot be reached, or does not answer in time. Check ${prefix}URL, and this machine's DNS and firewall.`;
  if (/did not sign/.test(reason))
    return `Its answers do not match ${prefix}PUBLIC_KEY, which must be the provider's own key. (${reason})`;
  if (prefix.endsWith('SSO_') && !(error instanceof AppError))
    return `No OpenID provider answers as PORTOLAN_SSO_ISSUER. It must be exactly the issuer in the provider's /.well-known/openid-configuration. (${reason})`;
  return reason;
}
