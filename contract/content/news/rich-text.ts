import { z } from 'zod';

// Rich text is stored as the editor's tree, never as HTML. What is not named here cannot be stored, and so never shown.

export type Mark = { type: 'bold' | 'italic' | 'underline' | 'strike' } | { type: 'link'; attrs: { href: string } };
export type RichNode =
  | { type: 'text'; text: string; marks?: Mark[] }
  | { type: 'image'; attrs: { src: string; alt?: string | null } }
  | { type: 'hardBreak' | 'horizontalRule' }
  | { type: 'heading'; attrs: { level: 2 | 3 }; content?: RichNode[] }
  | { type: 'orderedList'; attrs?: { start: number }; content?: RichNode[] }
  | { type: 'paragraph' | 'bulletList' | 'listItem' | 'blockquote'; content?: RichNode[] };
export interface RichText {
  type: 'doc';
  content: RichNode[];
}

export const EMPTY_TEXT: RichText = { type: 'doc', content: [{ type: 'paragraph' }] };
const MAX_JSON_LENGTH = 250_000;
/** Of the JSON. A list within a list takes four levels. */
const MAX_DEPTH = 60;

export const isSafeLink = (href: string): boolean => /^(https?:\/\/|mailto:)[^\s\p{Cc}]+$/iu.test(href);
/** A picture from elsewhere would tell its host who reads the article. */
export const isOwnPicture = (src: string): boolean => /^\/api\/file\/picture\/[\da-f-]{36}$/.test(src);

const markSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['bold', 'italic', 'underline', 'strike']) }),
  z.object({ type: z.literal('link'), attrs: z.object({ href: z.string().refine(isSafeLink) }) }),
]);
const words = z.string().overwrite((text) => text.replaceAll('\0', '\uFFFD').toWellFormed());
const content = z.lazy(() => z.array(nodeSchema)).optional();
const nodeSchema: z.ZodType<RichNode> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: words.min(1), marks: z.array(markSchema).max(5).optional() }),
  z.object({
    type: z.literal('image'),
    attrs: z.object({ src: z.string().refine(isOwnPicture), alt: words.nullish() }),
  }),
  z.object({ type: z.enum(['hardBreak', 'horizontalRule']) }),
  z.object({ type: z.literal('heading'), attrs: z.object({ level: z.literal([2, 3]) }), content }),
  z.object({ type: z.literal('orderedList'), attrs: z.object({ start: z.int().catch(1) }).optional(), content }),
  z.object({ type: z.enum(['paragraph', 'bulletList', 'listItem', 'blockquote']), content }),
]);
const documentSchema = z.object({ type: z.literal('doc'), content: z.array(nodeSchema) });

function isDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((part) => isDeeper(part, levels - 1));
}

export const richTextSchema = z.unknown().transform((value, context): RichText => {
  const text = isDeeper(value, MAX_DEPTH) ? undefined : documentSchema.safeParse(value).data;
  if (text && JSON.stringify(text).length <= MAX_JSON_LENGTH) return text;
  context.addIssue({ code: 'custom', message: text ? 'valueTooLong' : 'richTextInvalid' });
  return z.NEVER;
});

function textOf(node: RichNode): string {
  if (node.type === 'text') return node.text;
  return `${'content' in node ? (node.content ?? []).map(textOf).join('') : ''} `;
}

export const plainText = (text: RichText): string => text.content.map(textOf).join('').replace(/\s+/g, ' ').trim();

export const isBlank = (text: RichText): boolean =>
  plainText(text) === '' && !text.content.some(({ type }) => type === 'image');

/** The ids of the pictures in a text. */
export const picturesIn = ({ content = [] }: { content?: RichNode[] }): string[] =>
  content.flatMap((node) => {
    if (node.type === 'image') return node.attrs.src.slice(node.attrs.src.lastIndexOf('/') + 1);
    return 'content' in node ? picturesIn(node) : [];
  });
