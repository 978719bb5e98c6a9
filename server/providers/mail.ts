import { SECOND } from '../../engine/runtime/clock.ts';
import { isLoopback } from '../http/index.ts';

export interface MailConfig {
  /** `smtp://user:password@host:port`, or `smtps://` for TLS from the start. */
  url: string;
  from: string;
}

export interface Mail {
  to: string;
  subject: string;
  text: string;
  attachments?: { name: string; base64: string }[];
}

export interface Mailer {
  send(mail: Mail): Promise<void>;
  /** Fails unless the mail server answers, and lets us in. */
  check(): Promise<void>;
}

const TIMEOUT_MS = 20 * SECOND;

/** Whether the mail server refused this recipient, for good or for now. Any other failure is ours to mend. */
export function refusalOf(error: unknown): 'permanent' | 'temporary' | undefined {
  if (!(error instanceof Error) || !('responseCode' in error) || !('command' in error)) return undefined;
  if (error.command !== 'RCPT TO') return undefined;
  return Number(error.responseCode) >= 500 ? 'permanent' : 'temporary';
}

export function smtpMailer({ url, from }: MailConfig): Mailer {
  const { protocol, hostname, port, username, password } = new URL(url);
  const secure = protocol === 'smtps:';
  const options = {
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port) || (secure ? 465 : 587),
    secure,
    // Codes and the password never cross a network in the clear.
    requireTLS: !isLoopback(hostname),
    ignoreTLS: isLoopback(hostname),
    auth: username ? { user: decodeURIComponent(username), pass: decodeURIComponent(password) } : undefined,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  };
  const transport = async () => (await import('nodemailer')).createTransport(options);
  return {
    async check() {
      await (await transport()).verify();
    },
    async send({ to, subject, text, attachments: files = [] }) {
      const attachments = files.map(({ name, base64 }) => ({ filename: name, content: base64, encoding: 'base64' }));
      await (await transport()).sendMail({ from, to: { name: '', address: to }, subject, text, attachments });
    },
  };
}
