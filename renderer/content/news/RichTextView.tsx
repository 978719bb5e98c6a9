import { createElement, Fragment, type ReactNode } from 'react';
import type { Mark, RichNode, RichText } from '../../../contract/content/news/index.ts';

const TAGS = {
  paragraph: 'p',
  bulletList: 'ul',
  listItem: 'li',
  blockquote: 'blockquote',
  hardBreak: 'br',
  horizontalRule: 'hr',
  bold: 'strong',
  italic: 'em',
  underline: 'u',
  strike: 's',
} as const;

function withMark(inner: ReactNode, mark: Mark): ReactNode {
  if (mark.type !== 'link') return createElement(TAGS[mark.type], null, inner);
  return (
    <a href={mark.attrs.href} target="_blank" rel="noopener noreferrer">
      {inner}
    </a>
  );
}

function draw(node: RichNode): ReactNode {
  if (node.type === 'text') return (node.marks ?? []).reduce(withMark, node.text);
  if (node.type === 'image') return <img src={node.attrs.src} alt={node.attrs.alt ?? ''} loading="lazy" />;
  const children = 'content' in node ? drawAll(node.content) : undefined;
  if (node.type === 'orderedList') return <ol start={node.attrs?.start}>{children}</ol>;
  return createElement(node.type === 'heading' ? `h${node.attrs.level}` : TAGS[node.type], null, children);
}

const drawAll = (nodes: RichNode[] = []): ReactNode =>
  nodes.map((node, index) => <Fragment key={index}>{draw(node)}</Fragment>);

export function RichTextView({ text }: { text: RichText }) {
  return <div className="rich-text">{drawAll(text.content)}</div>;
}
