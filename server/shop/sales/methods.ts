import { methodLabel } from '../../../contract/shop/orders/index.ts';
import { listLookup } from '../../platform/kit/index.ts';
import { PAY_METHODS } from '../../providers/payments/index.ts';

export const methodLookup = listLookup(() => PAY_METHODS.map((value) => ({ value, label: methodLabel(value) })));
