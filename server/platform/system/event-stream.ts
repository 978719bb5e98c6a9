import { PassThrough, type Readable } from 'node:stream';
import { SECOND } from '../../../engine/runtime/clock.ts';
import type { CallContext, Caller } from '../../http/index.ts';
import { repeat } from '../../../engine/runtime/repeat.ts';
import type { Workspace } from '../../workspace.ts';

const HEARTBEAT_MS = 15 * SECOND;

export async function eventStream(workspace: Workspace, context: CallContext): Promise<Readable> {
  const { caller, token = '', request, reply } = context;
  const stream = new PassThrough();
  const send = (text: string): void => {
    if (stream.writable) stream.write(`${text}\n\n`);
  };
  // The comment keeps proxies from closing an idle stream, and the check ends one whose token was revoked.
  const heartbeat = repeat(
    HEARTBEAT_MS,
    async () => ((await workspace.needs.authenticate(workspace, token)) ? send(':') : void stream.end()),
    () => stream.destroy(),
  );
  const lastSeen = Number.parseInt(String(request.headers['last-event-id']), 10);
  const unsubscribe = await workspace.events.subscribe(
    caller.userId,
    (event) => {
      send(`id: ${event.id}\ndata: ${JSON.stringify(event)}`);
      if (event.topic === 'session') heartbeat.poke();
    },
    Number.isNaN(lastSeen) ? undefined : lastSeen,
  );
  stream.once('close', () => {
    unsubscribe();
    void heartbeat.stop();
  });
  if (context.signal.aborted) stream.destroy();
  void reply.headers({ 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
  send('retry: 1000');
  return stream;
}

declare module '../../workspace.ts' {
  interface Needs {
    authenticate(workspace: Workspace, token: string): Promise<Caller | undefined>;
  }
}
