import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { HOUR } from '../../../engine/runtime/clock.ts';
import { outcome, uploadTo } from '../../testing/accounts.ts';
import { named } from '../../testing/office.ts';
import { order, shopServer } from '../../testing/shop.ts';
import replay from '../../sample/replay.json' with { type: 'json' };
import { mediaFolder } from './index.ts';

const VIDEO = Buffer.from(replay.base64, 'base64');
const MEETING = 'https://meet.sample.example/secret';

it('sells seats and replays, and serves the meeting, the video and the files to holders alone', async () => {
  const { user, visitor, buyer, transfer, url, clock, workspace, refund } = await shopServer();
  const [editor, late] = [await user('editor', 'editor'), await user('late')];
  const meetingTime = clock.now() + HOUR;
  const terms = {
    descriptionEn: 'One\rEND:VEVENT',
    descriptionZh: '新产季',
    meetingTime,
    minutes: 60,
    price: 30_000,
    unlockPrice: 20_000,
  };
  expect(
    outcome(await editor.envelope('webinarAdd', { ...named('X'), ...terms, joinUrl: 'javascript:alert(1)' })),
  ).toBe('httpsRequired');
  const id = await editor.call('webinarAdd', { ...named('Coffee; live'), ...terms, joinUrl: MEETING });
  const upload = (kind, name, content) =>
    uploadTo(`${url}/api/file/webinar?webinarId=${id.webinarId}&kind=${kind}`, editor, name, content);
  const details = (client) => client.call('webinarDetails', id);
  expect(outcome(await visitor.envelope('webinarDetails', id))).toBe('notFound');
  await editor.call('webinarPutOnSale', id);
  expect((await visitor.call('webinars', { keyword: '产季', state: 'upcoming' })).rows).toMatchObject([
    { price: 30_000, held: false },
  ]);

  const [placed, again] = await Promise.all([buyer.call('quickOrderWebinar', id), buyer.call('quickOrderWebinar', id)]);
  expect([placed.total, again.orderNo]).toEqual([30_000, placed.orderNo]);
  expect([(await details(buyer)).joinUrl, (await details(visitor)).joinUrl]).toEqual([null, null]);
  const second = await buyer.envelope(
    'createOrder',
    await buyer.call('buyNow', { items: [{ item: { kind: 'webinar', ...id } }] }),
  );
  expect(outcome(second)).toBe('webinarOrdered');
  await transfer(placed);
  expect(await details(buyer)).toMatchObject({ held: true, joinUrl: MEETING });
  expect(outcome(await buyer.envelope('addWebinarToCart', id))).toBe('webinarAlreadyBought');

  const unread = await buyer.call('unreadMsgCount');
  await editor.call('webinarEdit', { ...id, meetingTime: meetingTime + HOUR });
  expect(await buyer.call('unreadMsgCount')).toBe(unread + 1);
  const calendar = await (await buyer.send('webinarCalendar', id)).text();
  expect(calendar).toContain(`DTSTART:${new Date(meetingTime + HOUR).toISOString().replace(/[-:]/g, '').slice(0, 13)}`);
  expect([calendar.match(/^END:VEVENT/gm).length, calendar.includes('secret')]).toEqual([1, false]);

  clock.advance(2.5 * HOUR);
  expect((await visitor.call('webinarDashboard')).counts).toEqual({ upcoming: 0, live: 1, replay: 0 });
  clock.advance(HOUR);
  expect(await details(buyer)).toMatchObject({ state: 'replay', joinUrl: null });
  expect(outcome(await late.envelope('quickOrderWebinar', id))).toBe('replayNotReady');
  expect(outcome(await upload('video', 'talk.webm', '<script>alert(1)</script>'))).toBe('videoType');
  expect(readdirSync(mediaFolder(workspace))).toEqual([]);
  const { data: video } = await upload('video', 'talk.webm', VIDEO);
  const { data: slides } = await upload('attachment', '<img src=x>.html', '<script>alert(1)</script>');

  const part = await buyer.send('webinarFile', video, { range: 'bytes=100-199' });
  expect([part.status, part.headers.get('content-type')]).toEqual([206, 'video/webm']);
  expect(Buffer.from(await part.arrayBuffer())).toEqual(VIDEO.subarray(100, 200));
  expect((await buyer.send('webinarFile', slides)).headers.get('content-type')).toBe('application/octet-stream');
  const statuses = (client) =>
    Promise.all([video, slides].map(async (file) => (await client.send('webinarFile', file)).status));
  expect([await statuses(late), await statuses(visitor)]).toEqual([
    [404, 404],
    [401, 401],
  ]);

  expect((await late.call('webinarUnlockPrice', id)).price).toBe(20_000);
  expect(outcome(await late.envelope('quickOrderWebinar', { ...id, expectedTotal: 30_000 }))).toBe('priceChanged');
  const unlocking = await late.call('quickOrderWebinar', id);
  await transfer(unlocking);
  expect(await statuses(late)).toEqual([200, 200]);
  await refund(unlocking);
  expect(await statuses(late)).toEqual([404, 404]);

  const anew = () => order(late, [{ item: { kind: 'webinar', ...id } }]);
  await late.call('cancelOrder', await anew());
  expect(await anew()).toMatchObject({ status: 'pending', total: 20_000 });

  await editor.call('webinarDelist', id);
  expect([(await visitor.call('webinars')).total, (await buyer.call('myWebinars')).total]).toEqual([0, 1]);
  expect((await editor.call('webinarGet', id)).holders).toBe(1);
  expect(outcome(await editor.envelope('webinarRemove', id))).toBe('stillInUse');

  const free = await editor.call('webinarAdd', { ...named('Open day'), ...terms, meetingTime: clock.now(), price: 0 });
  await editor.call('webinarPutOnSale', free);
  expect(await late.call('quickOrderWebinar', free)).toMatchObject({ status: 'paid', total: 0 });
  expect((await late.call('myWebinars')).rows).toMatchObject([{ ...free, state: 'live' }]);
});
