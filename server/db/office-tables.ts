import type { Generated } from 'kysely';
import type { Locale } from '../../contract/core/messages.ts';
import type { MemberKind } from '../../contract/accounts/enterprises/index.ts';
import type { OwnFeedback } from '../../contract/content/service/index.ts';

export interface Named {
  id: Generated<number>;
  name_en: string;
  name_zh: string;
}

export interface OfficeTables {
  departments: Named & { parent_id: number | null; position: number | null };
  industries: Named & { position: number | null };
  menus: {
    id: string;
    /** The id of the entry that holds it. A folder has none. */
    folder: string | null;
    name_en: string;
    name_zh: string;
    path: string;
    icon: string | null;
    position: number | null;
    role_ids: string | null;
    hidden: Generated<number>;
    built_in: Generated<number>;
    /** Staff changed it, so a new release leaves its wording and place alone. */
    edited: Generated<number>;
  };
  audit_log: Record<`${'action' | 'target' | 'details' | 'result'}_${Locale}`, string | null> & {
    id: Generated<number>;
    user_id: number;
    operation: string;
    input: string;
    /** Null if the process ended before the call did. */
    outcome: string | null;
    address: string;
    created_at: number;
  };

  enterprises: Omit<Named, 'name_zh'> &
    Record<
      'name_zh' | 'address_en' | 'address_zh' | 'postal_code' | 'website' | 'email' | 'phone' | 'fax' | 'profile',
      string | null
    > & {
      industry_id: number | null;
      seats: number;
      created_at: number;
    };
  enterprise_members: { id: Generated<number>; user_id: number; enterprise_id: number; created_at: number };
  member_types: Named & {
    kind: MemberKind;
    months: number;
    price: number;
    downloads: number;
    benefits_en: string | null;
    benefits_zh: string | null;
    on_sale: Generated<number>;
  };
  /** Held by a user or by an enterprise. */
  memberships: {
    id: Generated<number>;
    member_type_id: number;
    order_id: number | null;
    user_id: number | null;
    enterprise_id: number | null;
    valid_from: number;
    valid_until: number;
    downloads_left: number;
  };

  messages: {
    id: Generated<number>;
    user_id: number;
    title_en: string;
    title_zh: string;
    content_en: string;
    content_zh: string;
    link: string | null;
    /** Only these are listed in the back office. The rest are the user's own business. */
    from_staff: Generated<number>;
    read: Generated<number>;
    created_at: number;
  };
  left_messages: {
    id: Generated<number>;
    user_id: number | null;
    full_name: string;
    email: string;
    phone: string | null;
    company_name: string | null;
    content: string;
    locale: Locale;
    status: 'untreated' | 'processed';
    reply: string | null;
    created_at: number;
  };
  feedback: Pick<OwnFeedback, 'type' | 'description' | 'status' | 'remarks'> & {
    id: Generated<number>;
    user_id: number;
    created_at: number;
  };
  /** Uploaded for feedback, and without an id until that is sent. */
  feedback_files: { attachment_id: string; feedback_id: number | null };
}
