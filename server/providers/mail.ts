import { SECOND } from '../config.ts';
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
}

export interface Mailer {
  send(mail: Mail): Promise<void>;
}

const TIMEOUT_MS = 20 * SECOND;

/** Whether the mail server said that trying again is of no use. A refused sign-in is ours to mend, so it is not. */
export function isPermanentRefusal(error: unknown): boolean {
  if (!(error instanceof Error) || !('responseCode' in error) || !('command' in error)) return false;
  return Number(error.responseCode) >= 500 && error.command === 'RCPT TO';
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
  return {
    async send({ to, subject, text }) {
      const { createTransport } = await import('nodemailer');
      await createTransport(options).sendMail({ from, to: { name: '', address: to }, subject, text });
    },
  };
}
