import { randomInt, randomUUID } from 'node:crypto';
import { CAPTCHA_MINUTES, type Puzzle } from '../../../contract/accounts/auth/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { HOUR, MINUTE } from '../../../engine/runtime/clock.ts';
import { spend, type Limit, type Stored } from '../../limits.ts';
import { setChallenge, solveChallenge } from './challenges.ts';
import { hashOf, newSecret } from './secrets.ts';

const PICTURES: Limit = { name: 'captcha', count: 120, windowMs: 10 * MINUTE };
/** A program solves these as easily as a person's computer does, so a client gets few. */
export const PUZZLES: Limit = { name: 'puzzle', count: 40, windowMs: HOUR };
const PUZZLE_LIMIT = 100_000;
/** Capitals and digits that look like no other. */
const CHARACTERS = 'ACEFHJKMNPRTWXY3467';

async function drawPicture(): Promise<{ answer: string; img: string }> {
  const [{ renderAsync }, { default: jpeg }, { default: svgCaptcha }] = await Promise.all([
    import('@resvg/resvg-js'),
    import('jpeg-js'),
    import('svg-captcha'),
  ]);
  const options = { size: 4, charPreset: CHARACTERS, noise: 2, width: 240, height: 80, fontSize: 84, color: false };
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- only the library's types have this class
  const { text, data } = svgCaptcha.create(options);
  const { pixels, width, height } = await renderAsync(data, { background: 'white', font: { loadSystemFonts: false } });
  return { answer: text, img: jpeg.encode({ data: pixels, width, height }, 70).data.toString('base64') };
}

function makePuzzle(): { answer: string; puzzle: Puzzle } {
  const salt = newSecret().slice(0, 24);
  const answer = String(randomInt(PUZZLE_LIMIT));
  return { answer, puzzle: { salt, digest: hashOf(salt + answer), limit: PUZZLE_LIMIT } };
}

export async function issueCaptcha(
  stored: Stored,
  kind: 'picture' | 'puzzle',
  client: string,
): Promise<{ uuid: string; img?: string; puzzle?: Puzzle }> {
  await spend(stored, kind === 'picture' ? PICTURES : PUZZLES, client);
  const { answer, ...shown } = kind === 'picture' ? await drawPicture() : makePuzzle();
  const uuid = randomUUID();
  const terms = { answer: answer.toLowerCase(), lastsMs: CAPTCHA_MINUTES * MINUTE };
  await setChallenge(stored, { kind: 'captcha', subject: uuid }, terms);
  return { uuid, ...shown };
}

/** A wrong answer spends it too. */
export async function spendCaptcha(stored: Stored, uuid: string, answer: string): Promise<void> {
  const solved = await solveChallenge(stored, { kind: 'captcha', subject: uuid }, { answer: answer.toLowerCase() });
  if (!solved) throw new AppError('captchaWrong', { field: 'code' });
}
