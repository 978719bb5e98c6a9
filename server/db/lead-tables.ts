import type { Generated } from 'kysely';
import type { Locale } from '../../contract/core/messages.ts';
import type { DemoStatus } from '../../contract/content/leads/index.ts';
import type { Treatments } from './treatments.ts';

type Id = Generated<number>;
type InBoth<Name extends string> = Record<`${Name}_${Locale}`, string>;
type Texts<Name extends string> = Record<Name, string>;
type MaybeTexts<Name extends string> = Record<Name, string | null>;

/** A form that a visitor or a user sent. */
type Sent = Texts<'full_name' | 'email' | 'company_name'> & {
  id: Id;
  user_id: number | null;
  phone: string | null;
  locale: Locale;
  created_at: number;
};

export interface LeadTables {
  /** A confirmed demo whose time is over keeps its `status`, and is read as ended. */
  demos: Sent &
    Texts<'reference' | 'designation' | 'description' | 'time_zone'> &
    MaybeTexts<'meeting_url' | 'remarks'> & { status: DemoStatus; appointment_at: number };
  activities: InBoth<'title' | 'place' | 'description'> &
    Record<'start_time' | 'end_time' | 'deadline', number> & {
      id: Id;
      picture_id: string | null;
      capacity: number | null;
      published: Generated<number>;
    };
  activity_entries: Sent & {
    activity_id: number;
    designation: string | null;
    time_zone: Generated<string>;
    attended: Generated<number>;
  };
  data_requests: Sent &
    Texts<'product' | 'countries' | 'ie_type' | 'status'> &
    MaybeTexts<'period' | 'description' | 'reply'>;
  help_topics: InBoth<'title' | 'content'> & { id: Id; position: number | null; hidden: Generated<number> };
  /** `target` is a product's id, or a company's normalised name. Articles are in `article_marks`. */
  favourites: Texts<'target' | 'name'> & { id: Id; user_id: number; kind: 'product' | 'company'; created_at: number };
  company_contacts: Texts<'company' | 'company_key' | 'contact_name'> &
    MaybeTexts<'designation' | 'email' | 'phone'> & { id: Id; created_at: number };
  customer_notes: {
    user_id: number;
    stage: string;
    owner_id: number | null;
    follow_up_at: number | null;
    notes: string | null;
  };
  page_visits: { id: Id; user_id: number | null; path: string; locale: Locale; created_at: number };
}

const SENT = ['full_name', 'email', 'phone', 'company_name', 'created_at'] as const;

export const LEAD_DATA: Treatments<LeadTables> = {
  demos: { copied: [...SENT, 'designation', 'description', 'appointment_at', 'time_zone', 'status', 'remarks'] },
  activity_entries: { copied: [...SENT, 'designation', 'activity_id'] },
  data_requests: { copied: [...SENT, 'product', 'countries', 'ie_type', 'period', 'description', 'reply'] },
  favourites: { copied: ['kind', 'name', 'created_at'] },
  customer_notes: { copied: ['stage', 'notes'] },
  page_visits: { copied: ['path', 'created_at'] },
};
