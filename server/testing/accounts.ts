import { hash } from 'node:crypto';
import { inspect } from 'node:util';
import { expect, onTestFinished, vi } from 'vitest';
import { startSimulators } from '../../simulators/index.ts';
import { setChallenge } from '../accounts/auth/index.ts';
import { apiClient, movableClock, testServer } from './workspace.ts';

export const PASSWORD = 'correct horse';

/** A fictional person. Each number gives another. */
export const person = (number = 1) => ({
  fullName: `Tester ${number}`,
  email: `tester${number}@sample.example`,
  dialCode: '+1',
  phone: `202555010${number}`,
  companyName: 'Fictional Trading',
  department: 'Buying',
  password: PASSWORD,
  agreed: true,
});

/** The code of a failure, or `ok`. */
export const outcome = (envelope) => (envelope.code === 200 ? 'ok' : envelope.msg.replace('apiMsg.', ''));

export function tally(envelopes) {
  const counts = {};
  for (const code of envelopes.map(outcome)) counts[code] = (counts[code] ?? 0) + 1;
  return counts;
}

export function solvePuzzle({ salt, digest, limit }) {
  for (let number = 0; number < limit; number++) if (hash('sha256', salt + number) === digest) return String(number);
}

/** A platform whose real adapters talk to the simulators, with a clock that the test moves and a log that it reads. */
export async function accountsServer(overrides = {}) {
  const simulators = await startSimulators(() => server.url);
  onTestFinished(() => simulators.close());
  const clock = movableClock();
  const logged = [];
  const log = (...entry) => logged.push(inspect(entry, { depth: 8 }));
  const server = await testServer({ ...simulators.config, clock, log, ...overrides });
  const { visitor } = server;
  const read = new Set();

  /** Waits for a message to this address that the test has not read yet. */
  async function nextMessage(to, pattern = /./) {
    const message = await vi.waitFor(
      () => {
        const found = simulators.inbox
          .list()
          .find((one) => one.to === to && !read.has(one.id) && pattern.test(one.text));
        expect(found, `a message to ${to}`).toBeDefined();
        return found;
      },
      { timeout: 30_000 },
    );
    read.add(message.id);
    return message;
  }
  const nextCode = async (to) => /\d{6}/.exec((await nextMessage(to, /\d{6}/)).text)[0];
  const clientOf = ({ access_token }) => apiClient(server.url, access_token);

  /** A captcha whose answer the test knows, without the search that a puzzle takes. */
  async function captcha() {
    const uuid = crypto.randomUUID();
    await setChallenge(server.workspace, { kind: 'captcha', subject: uuid }, { answer: 'abcd', lastsMs: 120_000 });
    return { uuid, code: 'AbCd' };
  }

  return {
    ...server,
    clock,
    logged,
    simulators,
    nextMessage,
    nextCode,
    clientOf,
    captcha,
    login: async (username, password) => visitor.envelope('login', { username, password, ...(await captcha()) }),
    /** Proves the number that the user gave at registration. */
    async confirmPhone(user, { dialCode, phone, email, password } = person()) {
      await user.call('sendPhoneChangeCode', { dialCode, phone });
      await user.call('updatePhoneAndCompany', { dialCode, phone, password, vCode: await nextCode(dialCode + phone) });
      await nextMessage(email, /phone number/);
    },
    async register(form = person()) {
      await visitor.call('sendEmailRegisterCode', form);
      return clientOf(await visitor.call('register', { ...form, code: await nextCode(form.email) }));
    },
  };
}

/** Sends a file to an `upload` call's address, and gives the envelope. */
export async function uploadTo(url, { token }, name, content) {
  const body = new FormData();
  body.append('file', new Blob([content]), name);
  return (await fetch(url, { method: 'POST', body, headers: { authorization: `Bearer ${token}` } })).json();
}
