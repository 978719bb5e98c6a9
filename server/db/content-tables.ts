import type { Generated } from 'kysely';
import type { Locale } from '../../contract/core/messages.ts';
import type { Frequency, Market } from '../../contract/shop/orders/index.ts';
import type { ListingState } from '../../contract/shop/products/listing.ts';
import type { Named } from './office-tables.ts';
import type { WordColumn } from './word-index.ts';

type Id = Generated<number>;
export type InBoth<Name extends string> = Record<`${Name}_${Locale}`, string>;
export type MaybeNumbers<Name extends string> = Record<Name, number | null>;

/** A pack, webinar or forecast. */
export type ListedRow = Named &
  InBoth<'description'> &
  MaybeNumbers<'member_price' | 'position'> & {
    picture_id: string | null;
    price: number;
    status: Generated<ListingState>;
  };

export interface ContentTables {
  /** `updated_at` is null for as long as the page holds the text that it came with. */
  legal_pages: InBoth<'title' | 'content'> & { id: Id; slug: string; updated_at: number | null };
  questions: InBoth<'question' | 'answer'> & { id: Id; position: number | null; hidden: Generated<number> };
  news_topics: Named & MaybeNumbers<'position'>;
  news_labels: Named;
  /** `content` is rich text as JSON. The `search_` columns hold both languages, as `searchable` writes them. */
  articles: InBoth<'title' | 'summary' | 'source' | 'content'> &
    Record<'search_title' | 'search_summary' | 'search_body' | WordColumn, string> &
    MaybeNumbers<'topic_id' | 'label_id' | 'industry_id' | 'position' | 'release_time'> & {
      id: Id;
      kind: 'trade' | 'company';
      level: 'public' | 'user' | 'member';
      status: 'draft' | 'pendingQc' | 'published';
      /** A change to a published article, as JSON, and where it stands. Readers get it once it passes. */
      next_writing: string | null;
      next_status: 'draft' | 'pendingQc' | null;
      /** The ids of those who saved it since it last passed, as JSON. The latest is last. */
      writers: Generated<string>;
      remarks: string | null;
      picture_id: string | null;
      read_count: Generated<number>;
      revision: Generated<number>;
      update_time: number;
    };
  article_products: { article_id: number; product_id: number };
  /** The pictures in the texts of the article's own columns. */
  article_pictures: { article_id: number; picture_id: string };
  article_marks: { article_id: number; user_id: number; mark: 'like' | 'favourite'; created_at: number };
  packs: ListedRow;
  pack_lines: {
    id: Id;
    pack_id: number;
    product_id: number;
    region_id: string | null;
    ie_type: Market['ieType'];
    year: number;
    freq_type: Frequency;
    part: number;
  };
  pack_files: { id: string; pack_id: number; name: string; bytes: number; base64: string };
}
