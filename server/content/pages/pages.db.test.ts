import { expect, it } from 'vitest';
import { LEGAL_PAGES } from '../../../contract/content/pages/index.ts';
import { officeServer } from '../../testing/office.ts';

it('shows visitors the default pages and questions, until an editor replaces them', async () => {
  const { visitor, user } = await officeServer();
  const editor = await user('editor', 'editor');
  for (const slug of LEGAL_PAGES)
    expect(await visitor.call('readLegalPage', { slug })).toMatchObject({
      content: { zh: expect.stringMatching(/\p{Script=Han}/u) },
      updateTime: null,
    });

  const [{ pageId, slug }] = (await editor.call('legalList')).rows;
  await editor.call('legalEdit', { pageId, titleEn: 'Terms' });
  expect(await visitor.call('readLegalPage', { slug })).toMatchObject({ title: { en: 'Terms' }, updateTime: null });
  const contentEn = 'A long clause.\n'.repeat(2000).trim();
  await editor.call('legalEdit', { pageId, contentEn });
  expect(await visitor.call('readLegalPage', { slug })).toMatchObject({
    content: { en: contentEn },
    updateTime: expect.any(Number),
  });

  const [first, ...others] = await visitor.call('questions');
  await editor.call('faqEdit', { faqId: first.faqId, hidden: true });
  await editor.call('faqAdd', {
    questionEn: 'Why?',
    questionZh: '为何？',
    answerEn: 'So.',
    answerZh: '如此。',
    position: 0,
  });
  expect(await visitor.call('questions')).toMatchObject([{ question: { zh: '为何？' } }, ...others]);
});
