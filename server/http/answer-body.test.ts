import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { answerBody } from './answer-body.ts';

const output = z.object({ rows: z.array(z.object({ name: z.string() })), notes: z.array(z.string()) });
const rows = Array.from({ length: 2345 }, (_, index) => ({ name: `]"名${index}` }));

it.each(['data', 'spread'])('sends a long %s answer whole, with nothing that the contract lacks', async (transport) => {
  const result = { rows: rows.map((row) => ({ ...row, secret: 1 })), notes: [']'], secret: 2 };
  const body = JSON.parse(await text(await answerBody({ type: () => undefined }, { output, transport }, result)));
  const answer = { rows, notes: [']'] };
  expect(body).toEqual({ code: 200, msg: null, ...(transport === 'data' ? { data: answer } : answer) });
});
