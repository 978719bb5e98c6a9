import { z } from 'zod';
import { newsOf, readAnswer, refusedWith } from './answers.ts';
import type { RefundRequest, ReturnNews } from './gateway.ts';
import { callWeChat, requestWeChat, WECHAT, type WeChatConfig } from './wechat-api.ts';

const REFUNDS = '/v3/refund/domestic/refunds';
const OUTCOMES = { SUCCESS: 'done', PROCESSING: 'pending', CLOSED: 'failed', ABNORMAL: 'failed' } as const;
const [REFERENCE_COLUMN, REFUND_COLUMN] = ['商户订单号', '商户退款单号'];

const refundSchema = z.object({
  out_trade_no: z.string(),
  status: z.enum(['SUCCESS', 'PROCESSING', 'CLOSED', 'ABNORMAL']),
  amount: z.object({ refund: z.int() }),
  create_time: z.iso.datetime({ offset: true }),
});
const billSchema = z.object({ download_url: z.url() });

export interface Refund {
  outcome: 'done' | 'pending' | 'failed';
  amount: number;
  madeAt: number;
}

function refundOf(answer: unknown, reference: string): Refund {
  const { out_trade_no, status, amount, create_time } = readAnswer(WECHAT, refundSchema, answer);
  if (out_trade_no !== reference) throw new Error('WeChat Pay answered about another payment');
  return { outcome: OUTCOMES[status], amount: amount.refund, madeAt: Date.parse(create_time) };
}

export async function findRefund(
  config: WeChatConfig,
  reference: string,
  refundNo: string,
): Promise<Refund | undefined> {
  try {
    return refundOf(await callWeChat(config, `${REFUNDS}/${encodeURIComponent(refundNo)}`), reference);
  } catch (error) {
    if (refusedWith(error, 'RESOURCE_NOT_EXISTS')) return undefined;
    throw error;
  }
}

/** Posting a refund again does not tell how it stands, so it is looked for first. */
export async function refund(config: WeChatConfig, request: RefundRequest): Promise<Refund['outcome']> {
  const { reference, receipt, refundNo } = request;
  const earlier = await findRefund(config, reference, refundNo);
  if (earlier) return earlier.outcome;
  const amount = { refund: request.amount, total: receipt.amount, currency: receipt.currency };
  try {
    const answer = await callWeChat(config, REFUNDS, { out_trade_no: reference, out_refund_no: refundNo, amount });
    return refundOf(answer, reference).outcome;
  } catch (error) {
    if (!refusedWith(error, 'NOT_ENOUGH', 'USER_ACCOUNT_ABNORMAL', 'INVALID_REQUEST')) throw error;
    // The same request from another node may have got in first.
    return (await findRefund(config, reference, refundNo))?.outcome ?? 'failed';
  }
}

/** A statement is not signed, so only its numbers are taken: each refund is then asked about. */
export async function refundsOn(config: WeChatConfig, day: string): Promise<ReturnNews[] | undefined> {
  let bill: unknown;
  try {
    bill = await callWeChat(config, `/v3/bill/tradebill?bill_date=${day}&bill_type=REFUND`);
  } catch (error) {
    if (refusedWith(error, 'NO_STATEMENT_EXIST')) return [];
    if (refusedWith(error, 'STATEMENT_CREATING')) return undefined;
    throw error;
  }
  const { pathname, search } = new URL(readAnswer(WECHAT, billSchema, bill).download_url);
  const [header = '', ...lines] = (await requestWeChat(config, pathname + search)).text.split(/\r?\n/);
  const names = header.split(',');
  if (!names.includes(REFERENCE_COLUMN) || !names.includes(REFUND_COLUMN))
    throw new Error('WeChat Pay sent a statement with unknown columns');
  return lines.flatMap((line) => {
    // Every cell begins with a backtick.
    const cells = line.slice(1).split(',`');
    const returned = newsOf(cells[names.indexOf(REFERENCE_COLUMN)]);
    return returned ? { returned, refundNo: cells[names.indexOf(REFUND_COLUMN)] } : [];
  });
}
