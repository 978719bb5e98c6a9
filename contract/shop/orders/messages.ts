import type { Translated } from '../../core/messages.ts';

export const shopMessages = {
  countryRequired: { en: 'Choose at least one country.', zh: '请至少选择一个国家。' },
  nothingChosen: { en: 'Choose at least one line.', zh: '请至少选择一项。' },
  cartFull: { en: 'A cart holds at most 100 lines.', zh: '购物车最多可容纳 100 项。' },
  fieldOfWorkRequired: { en: 'Name your field of work.', zh: '请填写从事领域。' },
  productOffShelf: { en: 'This product is off the shelf.', zh: '该产品已下架。' },
  periodNotSold: { en: 'This period is not on sale.', zh: '该周期暂不出售。' },
  lineEmpty: {
    en: 'There are no records for this country and period, so it is not sold.',
    zh: '该国家和周期没有记录，因此不出售。',
  },
  alreadyInCart: { en: 'Another line in your cart includes this already.', zh: '购物车中的其他商品已包含此项。' },
  alreadyBought: {
    en: 'You have already bought this product. You can renew it under My purchases.',
    zh: '您已购买该产品，可在“已购数据”中续费。',
  },
  tooManyCopies: {
    en: 'You can buy at most {{limit}} of this. More seats need an enterprise with more members who lack it.',
    zh: '此项最多可购买 {{limit}} 份。如需更多席位，企业中须有更多尚未持有该数据的成员。',
  },
  needsEnterprise: {
    en: 'An institutional membership is for an enterprise. Contact us to set yours up.',
    zh: '机构会员面向企业，请联系我们为您创建企业。',
  },
  currencyNotOffered: { en: 'The shop does not sell in {{currency}}.', zh: '商城暂不支持 {{currency}}。' },
  cartChanged: { en: 'Your cart has changed. Look at it again.', zh: '购物车已发生变化，请重新查看。' },
  priceChanged: {
    en: 'The total has changed since you saw it. Check it and order again.',
    zh: '应付金额已发生变化，请确认后重新下单。',
  },
  orderPaid: { en: 'This order is paid already.', zh: '订单已支付。' },
  orderClosed: { en: 'This order is closed.', zh: '订单已关闭。' },
  orderTimedOut: {
    en: 'This order timed out. You can put its lines into the cart again.',
    zh: '订单已超时，可将商品重新加入购物车。',
  },
  orderNotDelivered: { en: 'This order is not delivered yet.', zh: '订单尚未交付。' },
  nothingToUrge: { en: 'This order is not waiting for our staff.', zh: '此订单无需催办。' },
  paymentProcessing: {
    en: 'A payment for this order is being processed. Wait for its outcome.',
    zh: '此订单有一笔付款正在处理，请等待结果。',
  },
  paymentFailed: {
    en: 'The payment failed: the provider did not answer. Try again, or pay another way.',
    zh: '支付失败：支付服务商未响应。请重试，或选择其他支付方式。',
  },
  payTypeNotOffered: { en: 'This way to pay is not offered for this order.', zh: '此订单不支持该支付方式。' },
  paypalNotMainland: {
    en: 'PayPal is not available for accounts in mainland China.',
    zh: 'PayPal 不适用于中国大陆账户。',
  },
  belowCardMinimum: {
    en: 'The total fee is not supported: a card payment is at least {{minimum}} {{currency}}.',
    zh: '不支持该金额：银行卡支付最低为 {{minimum}} {{currency}}。',
  },
  partlyPaid: {
    en: 'A part of this order came by transfer, so the rest must too.',
    zh: '此订单已有部分款项通过转账支付，余款也须转账。',
  },
  trialApplied: { en: 'You have already applied for a trial of this product.', zh: '您已申请过该产品的试用。' },
  amountNotZero: { en: 'The amount received cannot be 0.', zh: '实收金额不能为 0。' },
  transferRecorded: { en: 'This transfer is recorded already.', zh: '该笔转账已登记。' },
  refundFailed: {
    en: 'The provider refused the refund. The money is still with us.',
    zh: '支付服务商拒绝退款，款项仍在我方账户。',
  },
  exchangeRateRequired: {
    en: 'Enter how many CNY one unit of this currency costs, such as 7.1. It must be between 2 and 30.',
    zh: '请输入 1 单位该货币折合的人民币金额，例如 7.1，须在 2 至 30 之间。',
  },
  hsPrefixFormat: {
    en: 'Enter HS prefixes of 2 to 12 digits, with commas between them.',
    zh: '请输入 2 至 12 位的 HS 编码前缀，多个用逗号分隔。',
  },
  casFormat: { en: 'A CAS number looks like 1071-83-6.', zh: 'CAS 号格式如 1071-83-6。' },
  keywordFormat: { en: 'A keyword is one word of up to 40 characters.', zh: '关键词须为不超过 40 个字符的单个词。' },
  yearRange: {
    en: 'Enter a year such as 2025, and not one before the first.',
    zh: '请输入年份（如 2025），且不得早于起始年份。',
  },
  priceExists: {
    en: 'This product has a price for that year and tier. Edit it instead.',
    zh: '该产品已有此年份和类型的价格，请直接编辑。',
  },
  onlyBuyersReview: { en: 'Only those who bought a product can review it.', zh: '仅购买过该产品的用户可以评价。' },
  downloadsInsufficient: {
    en: 'There are not enough downloads left. Buy extra ones under My purchases.',
    zh: '剩余下载次数不足，可在“已购数据”中购买。',
  },
  trialHasNoDownloads: {
    en: 'Some of these records are yours on trial, which has no downloads. Narrow the filter, or buy them.',
    zh: '部分记录属于试用数据，不支持下载。请缩小筛选范围，或购买这些数据。',
  },
  aboveListPrice: {
    en: 'A member price cannot be above the list price.',
    zh: '会员价不得高于标准价。',
  },
  productTakesAll: {
    en: 'Give HS prefixes, datasets or words. Without any, the product would hold every record.',
    zh: '请填写 HS 编码前缀、数据集或关键词，否则该产品将包含全部记录。',
  },
  aboveListPriceOf: {
    en: 'A member price cannot be above the list price, which is {{price}} CNY for {{year}}.',
    zh: '会员价不得高于标准价，{{year}} 年的标准价为 {{price}} 元。',
  },
  alreadyOrdered: {
    en: 'Your order {{orderNo}} has some of this already. Pay or cancel that order first.',
    zh: '您的订单 {{orderNo}} 已包含其中的内容，请先支付或取消该订单。',
  },
  orderedByColleague: {
    en: 'A colleague’s open order has seats of this for the same people. Order fewer seats, or wait until it is paid or canceled.',
    zh: '同事的未完成订单已为相同人员购买该数据的席位。请减少席位数，或等待该订单支付或取消。',
  },
  awaitingDelivery: {
    en: 'You paid for some of this with order {{orderNo}}, which waits for delivery.',
    zh: '您已通过订单 {{orderNo}} 支付其中的内容，该订单正在等待交付。',
  },
  boughtMeanwhile: {
    en: 'The customer has since ordered some of the same in order {{orderNo}}. Refund this payment instead.',
    zh: '该客户随后已在订单 {{orderNo}} 中订购了相同的内容，请改为退款。',
  },
  payInOtherCurrency: {
    en: 'You have no way to pay in {{currency}}. Order in CNY instead.',
    zh: '您没有可用于 {{currency}} 的支付方式，请改用人民币下单。',
  },
  receivedInFuture: {
    en: 'This time is in the future. Record a transfer once it has arrived.',
    zh: '到账时间不能晚于当前时间，请在款项到账后再登记。',
  },
  refundTooLarge: {
    en: 'At most {{left}} of this payment can still be refunded.',
    zh: '该笔款项最多还可退款 {{left}}。',
  },
  refundUnderWay: {
    en: 'A refund of {{amount}} is under way. Wait for its outcome first.',
    zh: '一笔 {{amount}} 的退款正在处理，请等待其结果。',
  },
  tooManySeated: {
    en: 'This line has {{seats}} seats. Take someone off, or add seats.',
    zh: '该数据共有 {{seats}} 个席位，请取消部分人员或增加席位。',
  },
  holdsAlready: {
    en: '{{name}} holds this line already, and needs no seat.',
    zh: '{{name}} 已持有该数据，无需再占用席位。',
  },
  undoTakesPurchases: {
    en: 'Running purchases would lose records ({{count}}): {{purchases}}.',
    zh: '有 {{count}} 项生效中的已购数据将失去记录：{{purchases}}。',
  },
} satisfies Record<string, Translated>;
