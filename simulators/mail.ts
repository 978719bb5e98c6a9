import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import type { Inbox } from './inbox.ts';
import { LOOPBACK, type Listening } from './loopback.ts';

export interface MailSimulator extends Listening {
  /** While set, every recipient is refused with this SMTP status. */
  refuseWith?: number;
  /** It says nothing more once this recipient is named. */
  hangsFor?: string;
}

/** A real SMTP server that asks for a password, and delivers everything to the inbox. */
export async function startMailSimulator(inbox: Inbox): Promise<MailSimulator> {
  const password = randomUUID();
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    size: 10_000_000,
    onAuth: (auth, _session, done) =>
      auth.password === password ? done(null, { user: auth.username }) : done(new Error('Wrong password')),
    onRcptTo({ address }, _session, done) {
      const { refuseWith, hangsFor } = simulator;
      if (address === hangsFor) return;
      done(refuseWith ? Object.assign(new Error('Refused'), { responseCode: refuseWith }) : undefined);
    },
    onData(stream, { envelope }, done) {
      buffer(stream)
        .then((raw) => PostalMime.parse(raw))
        .then(({ subject = '', text = '', attachments: parts }) => {
          const attachments = parts.map(({ filename, content }) => ({
            name: filename ?? '',
            bytes: Buffer.byteLength(content),
          }));
          for (const { address } of envelope.rcptTo)
            inbox.add({
              channel: 'mail',
              to: address,
              subject,
              text: text.trim(),
              ...(parts.length > 0 && { attachments }),
            });
          done();
        }, done);
    },
  });
  // A client that hangs up is no fault of the simulator's.
  server.on('error', () => undefined);
  await once(server.listen(0, LOOPBACK), 'listening');
  const simulator: MailSimulator = {
    url: `smtp://portolan:${password}@${LOOPBACK}:${(server.server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(resolve)),
  };
  return simulator;
}
