import type { Generated } from 'kysely';
import type { Locale } from '../../contract/core/messages.ts';
import type { ContentTables } from './content-tables.ts';
import type { OfficeTables } from './office-tables.ts';
import type { WebinarTables } from './webinar-tables.ts';
import type { LeadTables } from './lead-tables.ts';
import type { FieldTables } from './field-tables.ts';
import type { SourceTables } from './source-tables.ts';
import type { RoutineTables } from './routine-tables.ts';
import type { RateTables } from './rate-tables.ts';
import type { ShortlistTables } from './shortlist-tables.ts';
import type { MarketTables } from './market-tables.ts';
import type { BoardTables } from './board-tables.ts';
import type { ShopTables } from './shop-tables.ts';
import type { Json } from '../../engine/db/index.ts';

interface ServerTables
  extends
    OfficeTables,
    ShopTables,
    ContentTables,
    BoardTables,
    ShortlistTables,
    MarketTables,
    FieldTables,
    RateTables,
    SourceTables,
    RoutineTables,
    LeadTables,
    WebinarTables {
  migrations: { id: number; name: string };
  settings: { name: string; value: Json };

  users: {
    id: Generated<number>;
    username: string;
    /** Lower case, so that names are unique whatever their case. */
    username_key: string;
    nickname: string;
    email: string | null;
    email_verified: Generated<number>;
    /** In E.164. */
    phone: string | null;
    /** Only a proved number is one account's alone. */
    phone_verified: Generated<number>;
    company: string | null;
    department: string | null;
    /** One of the platform's own departments, for staff. */
    dept_id: number | null;
    downloads_barred: Generated<number>;
    locale: Generated<Locale>;
    avatar_id: string | null;
    password_hash: string | null;
    totp_secret: string | null;
    /** The last time step whose code was taken, so that a code works once. */
    totp_step: number | null;
    /** Staff made or migrated the account, and its holder has not yet shown that the address is theirs. */
    must_activate: Generated<number>;
    disabled: Generated<number>;
    signed_in_at: number | null;
    closed_at: number | null;
    created_at: number;
  };
  roles: { name: string; name_en: string; name_zh: string };
  role_permissions: { role: string; permission: string };
  user_roles: { user_id: number; role: string };
  tokens: {
    hash: string;
    user_id: number;
    kind: Generated<'device' | 'api'>;
    label: string | null;
    address: string | null;
    by_sso: Generated<number>;
    /** The sign-on provider's, which it wants back at sign-out. It opens nothing here. */
    id_token: string | null;
    created_at: number;
    used_at: number | null;
    expires_at: number;
  };
  challenges: {
    key: string;
    user_id: number | null;
    answer_hash: string;
    data: Json;
    tries: Generated<number>;
    expires_at: number;
  };
  rate_counters: { key: string; count: number; expires_at: number };
  identities: { issuer: string; subject: string; user_id: number; created_at: number };
  outbox: {
    id: Generated<number>;
    recipient: string;
    subject: string;
    body: string;
    attachments: Json | null;
    attempts: Generated<number>;
    next_attempt_at: number;
    expires_at: number;
  };
  attachments: {
    id: string;
    user_id: number;
    name: string;
    content_type: string;
    bytes: number;
    sha256: string | null;
    created_at: number;
  };
  login_codes: { hash: string; user_id: number; expires_at: number };

  events: { id: number; topic: string; user_id: number | null; created_at: number };
  jobs: {
    id: string;
    kind: string;
    title: string;
    user_id: number;
    status: 'queued' | 'running' | 'done' | 'failed' | 'canceled';
    input: Json;
    progress: Generated<number>;
    stage: string | null;
    result: Json | null;
    error: Json | null;
    cancel_requested: Generated<number>;
    /** Counts the claims, so that a runner whose lease ran out can no longer write. */
    attempt: Generated<number>;
    lease_expires_at: number | null;
    created_at: number;
    finished_at: number | null;
  };

  export_templates: { user_id: number; name: string; layout: Json };
}

declare module '../../engine/db/tables.ts' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- It merges with the engine's.
  interface Tables extends ServerTables {}
}
