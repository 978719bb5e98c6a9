import { WEBINAR_DATA } from './webinar-tables.ts';
import { LEAD_DATA } from './lead-tables.ts';
import { FIELD_DATA } from './field-tables.ts';
import { SHORTLIST_DATA } from './shortlist-tables.ts';
import { MARKET_DATA } from './market-tables.ts';
import { BOARD_DATA } from './board-tables.ts';
import { ROUTINE_DATA } from './routine-tables.ts';
import type { Tables } from '../../engine/db/index.ts';
import type { Treatments } from './treatments.ts';

/** Every table with a `user_id`. The type makes a new table say what happens to it. */
export const PERSONAL_DATA: Treatments<Tables> = {
  ...WEBINAR_DATA,
  ...LEAD_DATA,
  ...FIELD_DATA,
  ...SHORTLIST_DATA,
  ...MARKET_DATA,
  ...BOARD_DATA,
  ...ROUTINE_DATA,
  user_roles: { copied: ['role'] },
  tokens: { copied: ['kind', 'label', 'address', 'created_at', 'used_at', 'expires_at'] },
  login_codes: { copied: [] },
  challenges: { copied: [] },
  identities: { copied: ['issuer', 'subject', 'created_at'] },
  attachments: { copied: ['name', 'content_type', 'bytes', 'created_at'] },
  // An enterprise keeps what a member bought for it.
  entitlements: { copied: ['filter', 'valid_from', 'valid_until', 'downloads_left'], kept: true },
  export_templates: { copied: ['name', 'layout'] },
  jobs: { copied: ['kind', 'title', 'status', 'input', 'created_at'] },
  enterprise_members: { copied: ['enterprise_id', 'created_at'] },
  memberships: { copied: ['member_type_id', 'valid_from', 'valid_until', 'downloads_left'] },
  messages: { copied: ['title_en', 'content_en', 'title_zh', 'content_zh', 'created_at'] },
  left_messages: { copied: ['full_name', 'email', 'phone', 'company_name', 'content', 'reply', 'created_at'] },
  feedback: { copied: ['type', 'description', 'status', 'remarks', 'created_at'] },
  audit_log: { copied: ['operation', 'address', 'created_at'], kept: true },
  reviews: { copied: ['product_id', 'rating', 'content', 'created_at'] },
  article_marks: { copied: ['article_id', 'mark', 'created_at'] },
  cart_lines: { copied: ['item', 'copy', 'created_at'] },
  user_coupons: { copied: ['coupon_no', 'used', 'created_at'], kept: true },
  download_credits: { copied: ['downloads_left'] },
  downloads: { copied: ['entitlement_id', 'created_at'], kept: true },
  // Books must be kept, with the buyer's name as it stood on the receipt.
  orders: {
    copied: ['order_no', 'status', 'currency', 'total', 'buyer', 'created_at', 'paid_at', 'refunded_at'],
    kept: true,
  },
  // The account's windows must still hear that it closed.
  events: { copied: [], kept: true },
  trade_imports: { copied: ['id', 'created_at', 'undone_at'], kept: true },
};
