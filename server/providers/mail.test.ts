import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { expect, it, onTestFinished } from 'vitest';
import { examine } from '../doctor/index.ts';
import { temporaryDir } from '../testing/workspace.ts';
import { refusalOf, smtpMailer } from './mail.ts';

const PASSWORD = 'p@ss/word#1';

async function debiansServer() {
  const folder = temporaryDir();
  const [certificate, key] = [join(folder, 'certificate.pem'), join(folder, 'key.pem')];
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-out', certificate, '-keyout', key], { stdio: 'ignore' });
  const script = join(import.meta.dirname, 'testing', 'smtp-server.py');
  const server = spawn('/usr/bin/python3', ['-W', 'ignore', script, certificate, key, PASSWORD], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void server.kill());
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value);
  const port = await next();
  return {
    next,
    config: (password = PASSWORD) => ({
      url: `smtps://shop:${encodeURIComponent(password)}@127.0.0.1:${port}`,
      from: '示例平台 <shop@sample.example>',
    }),
    trust() {
      const usual = getCACertificates();
      setDefaultCACertificates([readFileSync(certificate, 'utf8')]);
      onTestFinished(() => setDefaultCACertificates(usual));
    },
  };
}

it.skipIf(!existsSync('/usr/bin/aiosmtpd'))("sends through Debian's aiosmtpd, with TLS and a password", async () => {
  const { config, next, trust } = await debiansServer();
  const advice = async (mail) => (await examine({ mail }))[1].problems.join();
  expect(await advice(config())).toContain('certificate is not trusted');
  trust();
  expect(await advice(config('wrong'))).toContain('refuses the user or the password');
  expect(await advice(config())).toBe('');

  const mailer = smtpMailer(config());
  const letter = {
    subject: `验证码 ${'很长的标题'.repeat(20)}`,
    text: `您的验证码是 012345\n.\n..\n${'long '.repeat(400)}end`,
  };
  await mailer.send({
    to: 'buyer@sample.example',
    ...letter,
    attachments: [{ name: '月度回顾.xlsx', base64: 'AP8NCi4=' }],
  });
  expect(await next()).toEqual({
    to: ['buyer@sample.example'],
    from: config().from,
    ...letter,
    files: { '月度回顾.xlsx': '00ff0d0a2e' },
  });
  const refusalFor = (to) => mailer.send({ to, ...letter }).catch(refusalOf);
  expect([await refusalFor('nobody@sample.example'), await refusalFor('later@sample.example')]).toEqual([
    'permanent',
    'temporary',
  ]);
});
