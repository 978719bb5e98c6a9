import type { Dimension } from '../../contract/trade/fields.ts';
import { headingOf, REPORTERS } from '../records.ts';
import type { Client } from '../server.ts';

const GROUPINGS: Dimension[] = ['month', 'partner', 'port', 'trader'];

/**
 * One round of views: trend, country, port and trader, of all that one country reports and of one product there, and
 * that product's notes and first records. Each round has another product and country. Gives the answers.
 */
export async function viewRound(client: Client, round: number): Promise<unknown[]> {
  const reporter = [REPORTERS[round % REPORTERS.length] ?? ''];
  const filter = { include: { reporter, hs: [headingOf(round % 50)] } };
  const answers: unknown[] = [];
  for (const by of GROUPINGS) {
    for (const selection of [{ include: { reporter } }, filter]) {
      const { rows, total } = await client.call('query', {
        filter: selection,
        by: [by],
        ...(by !== 'month' && { top: 20 }),
      });
      answers.push({ rows, total });
    }
  }
  const { total, covered } = await client.call('selection', { filter });
  return [...answers, total, covered, (await client.call('records', { filter, limit: 100 })).total];
}
