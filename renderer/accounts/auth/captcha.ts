import { useCallback, useEffect, useRef, useState } from 'react';
import { CAPTCHA_MINUTES, type Puzzle } from '../../../contract/accounts/auth/index.ts';
import { failureOf, type Failure } from '../../client/failure.ts';
import { callServer, submitCall } from '../../client/api/index.ts';

const TIMEOUT_MS = 20_000;
const BATCH = 1000;
const STALE_MS = CAPTCHA_MINUTES * 60_000 - 15_000;

async function solve({ salt, digest, limit }: Puzzle): Promise<string> {
  const encoder = new TextEncoder();
  const wanted = digest.match(/../g)?.map((pair) => Number.parseInt(pair, 16)) ?? [];
  const fits = async (number: number): Promise<boolean> =>
    new Uint8Array(await crypto.subtle.digest('SHA-256', encoder.encode(`${salt}${number}`))).every(
      (byte, index) => byte === wanted[index],
    );
  for (let first = 0; first < limit; first += BATCH) {
    const found = (await Promise.all(Array.from({ length: BATCH }, (_, step) => fits(first + step)))).indexOf(true);
    if (found >= 0) return String(first + found);
  }
  return String(limit);
}

/** The captcha that the computer answers, for people who cannot read the picture. */
export async function solvedPuzzle(): Promise<{ uuid: string; code: string }> {
  const { uuid, puzzle } = await submitCall('captcha', { kind: 'puzzle' });
  return { uuid, code: puzzle ? await solve(puzzle) : '' };
}

export interface PictureCaptcha {
  uuid?: string;
  img?: string;
  failure?: Failure;
  renew: () => void;
  /** Call it when the user turns to the form, so that a picture that waited too long is replaced before it is read. */
  renewIfStale: () => void;
}

export function usePictureCaptcha(): PictureCaptcha {
  const [state, setState] = useState<Pick<PictureCaptcha, 'uuid' | 'img' | 'failure'>>({});
  const last = useRef({ askedAt: 0 });
  const renew = useCallback(() => {
    const mine = (last.current = { askedAt: Date.now() });
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const timedOut = { code: null, key: 'common.timeout', params: {} };
    void callServer('captcha', {}, { quiet: true, signal })
      .catch((error: unknown) => ({ failure: signal.aborted ? timedOut : failureOf(error) }))
      .then((answer) => last.current === mine && setState(answer));
  }, []);
  useEffect(renew, [renew]);
  const renewIfStale = (): void => {
    if (Date.now() - last.current.askedAt > STALE_MS) renew();
  };
  return { ...state, renew, renewIfStale };
}
