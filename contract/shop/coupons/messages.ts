import type { Translated } from '../../core/messages.ts';

export const couponMessages = {
  couponReceived: { en: 'You have already received this coupon.', zh: '您已领取过该优惠券。' },
  couponRunOut: { en: 'This coupon is fully distributed.', zh: '该优惠券已发放完毕。' },
  couponCollectionEnded: { en: 'The time to collect this coupon has ended.', zh: '该优惠券的领取时间已结束。' },
  couponCurrency: { en: 'This coupon cannot be used in this currency.', zh: '该优惠券不适用于当前币种。' },
  couponNoProduct: { en: 'This coupon applies to none of these products.', zh: '没有适用该优惠券的产品。' },
  couponProductUnavailable: { en: "This coupon's products are not available.", zh: '该优惠券适用的产品已不可购买。' },
  couponBelowThreshold: { en: "The total is below this coupon's condition.", zh: '订单金额未达到优惠券使用条件。' },
  couponNotFound: { en: 'This coupon was not found.', zh: '未找到该优惠券。' },
  couponCodeWrong: { en: 'The activation code is wrong.', zh: '激活码错误。' },
  couponCodeUsed: { en: 'This code has already been used.', zh: '该激活码已被使用。' },
  couponExpired: { en: 'This coupon has expired.', zh: '该优惠券已过期。' },
  couponNotYetEffective: { en: 'This coupon is not yet effective.', zh: '该优惠券尚未生效。' },
  couponSameType: {
    en: 'A coupon of the same type cannot be claimed twice. The code is still good for someone else.',
    zh: '同类优惠券不能重复领取，此激活码仍可供他人使用。',
  },
  couponFrozen: {
    en: 'This coupon is held by another order. Pay or cancel that one first.',
    zh: '该优惠券已被其他订单占用，请先支付或取消该订单。',
  },
  couponUsed: { en: 'This coupon has been used.', zh: '该优惠券已使用。' },
  couponExclusive: { en: 'One of these coupons cannot be combined with others.', zh: '所选优惠券中有不可叠加的券。' },
  couponsOfOneType: { en: 'An order takes one coupon of each type.', zh: '每种类型的优惠券限用一张。' },
  couponCodeFormat: { en: 'A code has 3 to 30 letters or digits.', zh: '代码须为 3 至 30 位字母或数字。' },
  percentRange: { en: 'Enter a whole number from 1 to 100.', zh: '请输入 1 至 100 的整数。' },
  circulationTooSmall: {
    en: '{{claimed}} of these are given out, so the circulation cannot be smaller.',
    zh: '已发放 {{claimed}} 张，发行量不能更少。',
  },
} satisfies Record<string, Translated>;
