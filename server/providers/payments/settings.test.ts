import { createPrivateKey, X509Certificate } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';
import { afterAll, expect, it } from 'vitest';
import { environmentOf, startSimulators } from '../../../simulators/index.ts';
import { sharedKeys } from '../../../simulators/payments/keys.ts';
import { readEnvironment } from '../../testing/settings.ts';
import { connectProviders } from '../index.ts';

const simulators = await startSimulators(() => 'http://127.0.0.1');
await simulators.close();
const { config } = simulators;
const env = environmentOf(config);
const { privateKey, publicKey } = (await sharedKeys()).merchant;
const folder = mkdtempSync(join(tmpdir(), 'portolan-keys-'));
afterAll(() => rmSync(folder, { recursive: true }));

const pkcs1 = createPrivateKey(privateKey).export({ type: 'pkcs1', format: 'pem' });
const bare = (pem) => pem.replace(/-----.*|\n/g, '');

it("reads back the simulators' settings", () => {
  const { payments, mail, sms } = config;
  expect(readEnvironment(env)).toMatchObject({ payments, mail, sms, sso: { clientId: config.sso.clientId } });
});

it('offers only the methods that are set up', () => {
  const settings = readEnvironment(environmentOf({ payments: { card: config.payments.card } }));
  expect(Object.keys(connectProviders(settings).gateways)).toEqual(['card']);
  expect(connectProviders({}).gateways).toEqual({});
});

it.each(
  Object.entries({
    'PKCS#1': pkcs1,
    'bare PKCS#1': bare(pkcs1),
    'bare PKCS#8': bare(privateKey),
    'Windows lines and a BOM': `\uFEFF${privateKey.replaceAll('\n', '\r\n')}`,
    'escaped lines': privateKey.replaceAll('\n', '\\n'),
    'one line': privateKey.replaceAll('\n', ' '),
    'a preamble': `Bag Attributes\n${privateKey}`,
  }),
)('reads a key with %s, as text or from a file', (_, text) => {
  const read = (changes) => readEnvironment({ ...env, ...changes }).payments.alipay.privateKey;
  expect(read({ PORTOLAN_ALIPAY_PRIVATE_KEY: text })).toBe(privateKey);
  for (const content of [text, Buffer.from(`\uFEFF${text}`, 'utf16le')]) {
    const path = join(folder, 'key.pem');
    writeFileSync(path, content);
    expect(read({ PORTOLAN_ALIPAY_PRIVATE_KEY: '', PORTOLAN_ALIPAY_PRIVATE_KEY_FILE: path })).toBe(privateKey);
  }
});

it("reads a certificate's serial number", () => {
  const pem = rootCertificates.find((one) => new X509Certificate(one).publicKey.asymmetricKeyType === 'rsa');
  const { certificate } = readEnvironment({ ...env, PORTOLAN_WECHAT_CERTIFICATE: pem }).payments.wechat;
  expect(certificate.serial).toBe(new X509Certificate(pem).serialNumber);
});

it.each([
  ['PAYPAL_WEBHOOK_ID', '', 'missing'],
  ['PAYPAL_URL', 'http://hunter2.example', 'https'],
  ['STRIPE_SECRET_KEY', 'pk_live_hunter2', 'sk_'],
  ['STRIPE_WEBHOOK_SECRET', 'hunter2', 'whsec_'],
  ['WECHAT_API_KEY', 'hunter2', '32 characters'],
  ['WECHAT_PRIVATE_KEY', 'hunter2', 'RSA private key'],
  ['WECHAT_PRIVATE_KEY_FILE', 'hunter2', 'not both'],
  ['WECHAT_CERTIFICATE', 'hunter2', 'certificate'],
  ['WECHAT_CERTIFICATE_FILE', join(folder, 'hunter2'), 'can be read'],
  ['ALIPAY_PUBLIC_KEY', privateKey, 'RSA public key'],
  ['ALIPAY_PUBLIC_KEY', bare(publicKey), 'your own key'],
])('refuses a bad %s by name, without its value (%#)', (name, value, reason) => {
  const read = () => readEnvironment({ ...env, [`PORTOLAN_${name}`]: value });
  expect(read).toThrow(`PORTOLAN_${name}`);
  expect(read).toThrow(reason);
  expect(read).not.toThrow(/hunter2|MII/);
});
