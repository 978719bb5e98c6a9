import { expect, it } from 'vitest';
import { outcome, uploadTo } from '../../testing/accounts.ts';
import { officeServer } from '../../testing/office.ts';

it('counts, reads and deletes messages', async () => {
  const { admin, user } = await officeServer();
  const reader = await user('reader');
  const notice = { titleEn: 'Hello', titleZh: '你好', contentEn: 'Text', contentZh: '内容' };
  expect(outcome(await admin.envelope('noticeSend', notice))).toBe('oneRecipientOrAll');
  for (const to of [{ everyone: true }, { userId: reader.userId }, { userId: reader.userId }])
    await admin.call('noticeSend', { ...notice, ...to });
  const { rows } = await reader.call('getMsgNotification');
  await reader.call('changeStateByMsgId', rows[0]);
  await reader.call('deleteMsgById', rows[1]);
  expect(await reader.call('unreadMsgCount')).toBe(1);
  await reader.call('updateStateByUserId');
  expect(await reader.call('getMsgNotification')).toMatchObject({ total: 2, rows: [{ read: true }, { read: true }] });
  await reader.call('deleteAllMsgByUserId');
  expect([(await reader.call('getMsgNotification')).total, await admin.call('unreadMsgCount')]).toEqual([0, 1]);
});

it("takes a visitor's message, and mails the reply in their language", async () => {
  const { admin, visitor, nextMessage } = await officeServer();
  const left = { fullName: '访客', email: 'guest@sample.example', content: '有咖啡数据吗？', locale: 'zh' };
  expect(outcome(await visitor.envelope('sendLeaveMsg', left))).toBe('mustAgreeToPrivacy');
  await visitor.call('sendLeaveMsg', { ...left, agreed: true });
  const [{ id }] = (await admin.call('leaveMsgList', { status: 'untreated' })).rows;
  await admin.call('leaveMsgUpdateLeaveMsgById', { id, status: 'processed', reply: '有的。' });
  expect(await nextMessage(left.email)).toMatchObject({ subject: '您的留言已有回复', text: '有的。' });
});

it('keeps feedback with its files, serves none as a page, and tells the sender of its status', async () => {
  const { admin, user, url } = await officeServer();
  const [sender, other] = [await user('sender'), await user('other')];
  const { id } = (await uploadTo(`${url}/api/file/feedback`, sender, '页面.html', '<script>alert(1)</script>')).data;
  const feedback = { type: 'problem', description: 'It broke', attachments: [id] };
  expect(outcome(await other.envelope('addFeedback', feedback))).toBe('notFound');
  const sent = await sender.call('addFeedback', feedback);
  const { headers } = await admin.send('feedbackFile', { id });
  expect([headers.get('content-type'), headers.get('content-disposition')]).toEqual([
    'application/octet-stream',
    expect.stringMatching(/^attachment/),
  ]);
  await admin.call('feedbackEdit', { id: sent.id, status: 'processed', remarks: 'Mended' });
  expect((await sender.call('myFeedback')).rows).toMatchObject([
    { requirementNo: sent.requirementNo, status: 'processed', attachments: [{ name: '页面.html' }] },
  ]);
  expect((await sender.call('getMsgNotification')).rows).toMatchObject([
    { content: { en: 'Mended' }, link: '/feedback' },
  ]);
});

it('finds feedback by the number that its sender was given, and by their name', async () => {
  const { admin, user } = await officeServer();
  const feedback = { type: 'idea', description: 'More tea' };
  const { requirementNo } = await (await user('first')).call('addFeedback', feedback);
  await (await user('second')).call('addFeedback', feedback);
  expect((await admin.call('feedbackList', { keyword: requirementNo })).rows).toMatchObject([{ requirementNo }]);
  expect((await admin.call('feedbackList', { keyword: 'second' })).rows).toMatchObject([{ requirementNo: 'FB00002' }]);
});

it('refuses a reply that can reach nobody', async () => {
  const { admin, visitor } = await officeServer({ mail: undefined });
  await visitor.call('sendLeaveMsg', {
    fullName: 'Guest',
    email: 'guest@sample.example',
    content: 'Tea?',
    agreed: true,
  });
  const answer = (reply) => admin.envelope('leaveMsgUpdateLeaveMsgById', { id: 1, status: 'processed', reply });
  expect(outcome(await answer('Yes.'))).toBe('replyUndeliverable');
  expect(await admin.call('leaveMsgGet', { id: 1 })).toMatchObject({ status: 'untreated', reply: null });
  expect(outcome(await answer(null))).toBe('ok');
});
