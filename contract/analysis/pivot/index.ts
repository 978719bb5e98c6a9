import { defineCall } from '../../core/call.ts';
import { pivotRequestSchema, pivotSchema } from '../../trade/pivot.ts';

export const pivotCalls = {
  pivot: defineCall({
    method: 'POST',
    path: '/business/statistics/pivot',
    summary: 'Fields down and across, with subtotals, shares and change',
    access: 'user',
    input: pivotRequestSchema,
    output: pivotSchema,
    reads: ['trade'],
  }),
};
