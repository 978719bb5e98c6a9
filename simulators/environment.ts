import type { ProviderConfig } from '../server/providers/index.ts';

/** The variables that point a platform in another process at the simulators. */
export function environmentOf({
  payments,
  mail,
  sms,
  aliyunSms,
  sso,
  sources,
}: ProviderConfig): Record<string, string> {
  const { card: stripe, ...others } = payments ?? {};
  const variables: Record<string, string> = { PORTOLAN_SANDBOX: '1' };
  for (const [service, settings] of Object.entries({
    smtp: mail,
    sms,
    aliyun_sms: aliyunSms,
    sso,
    stripe,
    ...others,
    ...sources,
  })) {
    for (const [name, value] of Object.entries(settings ?? {})) {
      const setting = name.replace(/[A-Z]/g, '_$&');
      if (typeof value === 'string') variables[`PORTOLAN_${service}_${setting}`.toUpperCase()] = value;
    }
  }
  return variables;
}
