import type { Generated } from 'kysely';
import type { Locale } from '../../contract/core/messages.ts';
import type { Currency, PayMethod } from '../../contract/core/money.ts';
import type { CouponType } from '../../contract/shop/pricing/index.ts';
import type { Delivery, OrderStatus } from '../../contract/shop/orders/index.ts';
import type { PaymentReason, PaymentStatus } from '../../contract/shop/payments/index.ts';
import type { ProductStatus, Tier } from '../../contract/shop/products/index.ts';
import type { Named } from './office-tables.ts';

type Id = Generated<number>;
type Flag = Generated<number>;
type Json = string;
type MaybeNumbers<Name extends string> = Record<Name, number | null>;
type MaybeTexts<Name extends string> = Record<Name, string | null>;

/** Money is in minor units. Prices are in CNY, and an order's amounts in its own currency. */
export interface ShopTables {
  /** One that was ever `in_article` is shown only to those who may read an article that has it. */
  pictures: { in_article: Generated<number>; id: string; content_type: string; base64: string };
  categories: Named & MaybeNumbers<'parent_id' | 'position'>;
  directories: Named & MaybeNumbers<'position'>;
  products: Named &
    MaybeTexts<'cas' | 'datasets' | 'keywords' | 'picture_id'> &
    MaybeNumbers<'category_id' | 'directory_id'> & {
      hs: Json;
      description_en: string;
      description_zh: string;
      status: ProductStatus;
      hot: Flag;
      created_at: number;
    };
  product_prices: { id: Id; product_id: number; year: number; tier: Tier } & MaybeNumbers<
    'annual' | 'half_year' | 'quarterly' | 'monthly'
  >;
  product_attributes: Named & { product_id: number; value_en: string; value_zh: string };
  reviews: {
    id: Id;
    product_id: number;
    user_id: number;
    rating: number;
    content: string;
    hidden: Flag;
    created_at: number;
  };
  banners: {
    id: Id;
    title_en: string;
    title_zh: string;
    link: string;
    module: string;
    position: number | null;
    hidden: Flag;
  } & MaybeTexts<'text_en' | 'text_zh' | 'picture_id'>;
  shop_rates: { id: Id; currency: Currency; rate: number };
  /** One row. `proposed_version` is the manifest version up to which products were proposed. */
  shop_settings: { id: Id } & MaybeTexts<'transfer_en' | 'transfer_zh' | 'seller_en' | 'seller_zh'> &
    Record<
      | 'order_minutes'
      | 'offline_days'
      | 'trial_days'
      | 'trial_records'
      | 'downloads_per_line'
      | 'download_price'
      | 'card_minimum'
      | 'proposed_version',
      number
    >;
  shared_templates: { id: Id; name: string; language: Locale; columns: Json; summaries: Json | null };

  /** A `buy_now` line serves one checkout, and is not shown in the cart. */
  cart_lines: { id: Id; user_id: number; item: Json; copy: number; renew: number; buy_now: number; created_at: number };
  orders: {
    id: Id;
    order_no: string;
    /** Made from the cart's lines, so that a repeated submit finds its order. */
    submit_key: string | null;
    user_id: number;
    type: 'official' | 'trial';
    status: OrderStatus;
    delivery: Delivery;
    method: PayMethod | null;
    currency: Currency;
    rate: number;
    buyer: Json;
    coupon_ids: Json;
    field_of_work: string | null;
    timed_out: Flag;
    /** Simulated money paid it, or a part of it. */
    simulated: Flag;
    /** It ended, as a refunded one does, because its money was simulated. */
    voided: Flag;
    /** A trial that staff turned down, and not one that was withdrawn. */
    declined: Flag;
    /** Set while what it bought is suspended, because the payer disputes its payment. */
    disputed_at: number | null;
    /** It ended, as a refunded one does, because a dispute was lost. */
    by_chargeback: Flag;
  } & Record<'list_total' | 'subtotal' | 'discount' | 'total' | 'created_at', number> &
    MaybeNumbers<'expires_at' | 'paid_at' | 'delivered_at' | 'received_at' | 'urged_at' | 'refunded_at'>;
  /** `grants` is what delivery gives, frozen when the order was made. */
  order_lines: { id: Id; product_id: number | null } & Record<'item' | 'title' | 'detail' | 'grants', Json> &
    Record<'order_id' | 'copy' | 'list_amount' | 'credit' | 'amount' | 'discount' | 'added_seats', number> &
    MaybeNumbers<'starts_at' | 'ends_at'>;

  coupons: Named & {
    code: string;
    type: CouponType;
    currency: Currency | null;
    product_ids: Json | null;
    circulation: number;
    valid_until: number;
  } & MaybeNumbers<'amount' | 'threshold' | 'percent' | 'receive_until' | 'valid_from'> &
    Record<'claimed' | 'exclusive' | 'in_centre' | 'open_receive', Flag>;
  /** With an order it is frozen, until that is paid or canceled. */
  user_coupons: {
    id: Id;
    coupon_no: string;
    coupon_id: number;
    user_id: number;
    order_id: number | null;
    used: Flag;
    created_at: number;
  };
  coupon_codes: { id: Id; code: string; coupon_id: number; used_by: number | null; created_at: number };

  payment_attempts: {
    id: Id;
    reference: string;
    order_id: number;
    method: PayMethod;
    provider_id: string | null;
    url: string | null;
    /** `closing` once we have asked the provider to close it. It is watched until `next_check_at` is null. */
    state: 'open' | 'processing' | 'closing' | 'closed' | 'paid';
    created_at: number;
    expires_at: number;
    checked_at: number;
    next_check_at: number | null;
    /** The provider turned the payer down, and the buyer has been told. */
    declined: Flag;
    simulated: Flag;
  };
  /** Every sum that arrived, once. No row is ever deleted. */
  payments: {
    id: Id;
    order_id: number | null;
    method: PayMethod;
    transaction_id: string;
    /** The attempt's. */
    reference: string | null;
    amount: number;
    currency: string;
    status: PaymentStatus;
    reason: PaymentReason | null;
    /** It pays its order, or a part of it, so refunding it ends what the order bought. */
    counts: Flag;
    /** How much of it has gone back, in whatever way. */
    refunded: Generated<number>;
    /** The part of `refunded` that disputes took, and how much of that staff let pass without ending the purchase. */
    charged_back: Generated<number>;
    accepted_back: Generated<number>;
    /** What staff found refunded where the provider named no refund, and when. */
    recorded: Generated<number>;
    recorded_at: number | null;
    /** Claimed in a dispute that is not decided. */
    disputed: Generated<number>;
    /** The numbers of its refunds, ours or not. */
    refund_nos: Json | null;
    /** Counts the changes to what has gone back, so that an older answer of the provider cannot undo a newer one. */
    revision: Generated<number>;
    /** When the provider last said what has gone back, and when it is next asked. */
    reviewed_at: number | null;
    next_review_at: number | null;
    /** Of the last refund that was asked for, with the status to which the payment returns if some of it stays. */
    refund_no: string | null;
    refund_amount: number | null;
    status_before: PaymentStatus | null;
    simulated: Flag;
    received_at: number;
  };

  entitlements: {
    id: Id;
    /** The buyer. With an enterprise, the members who are seated hold it instead. */
    user_id: number;
    filter: Json;
    item: Json | null;
    valid_from: number;
    valid_until: number;
    seats: Generated<number>;
    downloads_left: Generated<number>;
    trial: Flag;
    reminded: Flag;
    /** The first term of the line that this one renews or adds seats to. */
    first_id: number | null;
    /** Its seats come on top of those of the line's other terms. */
    added: Flag;
    /** The ids of those who sit, in order. `null` among them is a seat that is kept free. */
    seated: Json | null;
    /** Set while an undo or a replacement leaves it with fewer records than these. */
    records_before: number | null;
    /** The most records that it has had. */
    most_records: number | null;
  } & MaybeNumbers<'order_id' | 'product_id' | 'enterprise_id'>;
  download_credits: { id: Id; user_id: number; order_id: number | null; downloads_left: number };
  /** One download, taken from `source` for one line that an export touched. */
  downloads: {
    id: Id;
    job_id: string;
    user_id: number;
    request_hash: string;
    entitlement_id: number;
    source: 'entitlements' | 'memberships' | 'download_credits';
    source_id: number;
    done: Flag;
    created_at: number;
  };
}
