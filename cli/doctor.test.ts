import { execFile } from 'node:child_process';
import { expect, it, onTestFinished } from 'vitest';
import { CLI } from '../server/testing/built-cli.ts';
import { environmentOf, startSimulators } from '../simulators/index.ts';

const PLATFORM = 'https://trade.sample.example';

it('passes services that work, and says of each that does not what to do, without its secret', async () => {
  const simulators = await startSimulators(() => PLATFORM);
  onTestFinished(() => simulators.close());
  const { alipay, paypal, card } = simulators.payments;
  card.notifications = 'drop';
  const { url, apiKey } = simulators.config.translation;
  const settings = {
    ...process.env,
    ...environmentOf(simulators.config),
    PORTOLAN_PUBLIC_URL: PLATFORM,
    PORTOLAN_TRANSLATION_URL: url,
    PORTOLAN_TRANSLATION_API_KEY: apiKey,
  };
  const doctor = (changes, ...args) =>
    new Promise((resolve) =>
      execFile(process.execPath, [CLI, 'doctor', ...args], { env: { ...settings, ...changes } }, (error, stdout) =>
        resolve({ status: error?.code ?? 0, stdout }),
      ),
    );

  alipay.product = 'QR_CODE_OFFLINE';
  const well = await doctor({}, '--json', '--mail', 'ops@sample.example', '--text', '+8613800138000');
  const { ok, services } = JSON.parse(well.stdout);
  expect([well.status, ok, services.length, services.flatMap(({ problems }) => problems)]).toEqual([0, true, 12, []]);
  expect(
    simulators.inbox
      .list()
      .map(({ to }) => to)
      .sort(),
  ).toEqual(['+8613800138000', 'ops@sample.example']);

  alipay.listsSales = paypal.showsDisputes = false;
  paypal.events = ['CHECKOUT.ORDER.APPROVED', 'PAYMENT.CAPTURE.COMPLETED', 'PAYMENT.CAPTURE.DENIED'];
  card.events = ['checkout.session.completed'];
  simulators.aliyunSms.template = '验证码 ${number}';
  const { status, stdout } = await doctor({
    PORTOLAN_SANDBOX: '0',
    PORTOLAN_SMTP_URL: simulators.config.mail.url.replace(/:[\w-]+@/, ':hunter2@'),
    PORTOLAN_SMS_AUTH_TOKEN: 'hunter2',
    PORTOLAN_SSO_CLIENT_SECRET: 'hunter2',
    PORTOLAN_TRANSLATION_API_KEY: 'hunter2',
    PORTOLAN_WECHAT_PUBLIC_KEY_ID: 'PUB_KEY_ID_0',
  });
  expect(status).toBe(1);
  expect(stdout).not.toMatch(/hunter2|^ok/m);
  for (const advice of [
    /Settings\s+PORTOLAN_ALIPAY_URL names a test service/,
    /Mail\s+The mail server refuses the user or the password/,
    /Twilio\s+The service refuses the credentials. Check the PORTOLAN_SMS_/,
    /Alibaba Cloud SMS\s+The template must have one variable/,
    /sign-on\s+The provider refuses PORTOLAN_SSO_CLIENT_ID/,
    /Alipay\s+The app may not call alipay.data.bill.sell.query/,
    /WeChat Pay\s+Its answers do not match PORTOLAN_WECHAT_PUBLIC_KEY/,
    /PayPal\s+Add these events to the webhook: PAYMENT.CAPTURE.REFUNDED.*\s+The app may not read disputes/,
    /Stripe\s+Add these events.*charge.dispute.created/,
    /Translation\s+.*Invalid API key/,
  ])
    expect(stdout).toMatch(advice);
});
