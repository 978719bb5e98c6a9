import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { z } from 'zod';
import { jsonOf } from '../server/providers/answers.ts';
import { signedRequest, type AliyunSmsConfig } from '../server/providers/sms/aliyun.ts';
import type { Inbox } from './inbox.ts';
import { listenOnLoopback, sendJson, type Listening } from './loopback.ts';

export interface AliyunSmsSimulator extends Listening {
  config: AliyunSmsConfig;
  template: string;
  /** It never answers, or refuses every text with this code. */
  trouble?: 'hangs' | `is${'v' | 'p'}.${string}`;
}

const paramSchema = z.object({ code: z.string().regex(/^[a-z\d]{4,6}$/i) });

/** Alibaba Cloud's domestic SMS. As there, it takes only a template, and a refusal of a signed request has HTTP 200. */
export async function startAliyunSmsSimulator(inbox: Inbox): Promise<AliyunSmsSimulator> {
  function answer({ url = '/', headers }: IncomingMessage): [status: number, code: string, more?: object] {
    const { config, template, trouble } = simulator;
    const fields = Object.fromEntries(new URL(url, config.url).searchParams);
    const [action = '', version = '', date = '', nonce = ''] = ['action', 'version', 'date', 'signature-nonce'].map(
      (name) => String(headers[`x-acs-${name}`]),
    );
    // The adapter's own signing, which its test holds to the example that Alibaba Cloud publishes.
    const expected = signedRequest(config, { action, version, date, nonce }, fields).headers.authorization;
    if (headers.authorization !== expected) return [400, 'SignatureDoesNotMatch'];
    if (fields.TemplateCode !== config.templateCode) return [200, 'isv.SMS_TEMPLATE_ILLEGAL'];
    if (action === 'GetSmsTemplate') return [200, 'OK', { TemplateStatus: '1', TemplateContent: template }];
    if (action !== 'SendSms') return [404, 'InvalidAction.NotFound'];
    if (trouble) return [200, trouble];
    if (fields.SignName !== config.signName) return [200, 'isv.SMS_SIGNATURE_ILLEGAL'];
    if (!/^1[3-9]\d{9}$/.test(fields.PhoneNumbers ?? '')) return [200, 'isv.MOBILE_NUMBER_ILLEGAL'];
    const code = paramSchema.safeParse(jsonOf(fields.TemplateParam ?? '')).data?.code;
    if (!code) return [200, 'isv.TEMPLATE_MISSING_PARAMETERS'];
    const text = `【${config.signName}】${template.replace('${code}', code)}`;
    inbox.add({ channel: 'sms', to: `+86${fields.PhoneNumbers}`, subject: null, text });
    return [200, 'OK', { BizId: randomUUID() }];
  }

  const listening = await listenOnLoopback((request, response) => {
    if (simulator.trouble === 'hangs') return Promise.resolve();
    const [status, Code, more] = answer(request);
    sendJson(response, status, { Code, Message: Code, RequestId: randomUUID(), ...more });
    return Promise.resolve();
  });
  const account = { accessKeyId: 'LTAIsimulator', accessKeySecret: randomUUID(), templateCode: 'SMS_100000001' };
  const simulator: AliyunSmsSimulator = {
    ...listening,
    config: { url: listening.url, signName: '示例平台', ...account },
    template: '您的验证码是 ${code}，请勿告知他人。',
  };
  return simulator;
}
