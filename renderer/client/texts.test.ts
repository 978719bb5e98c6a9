import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { MESSAGES } from '../../contract/catalogue.ts';
import { LOCALES, type Locale } from '../../contract/core/messages.ts';
import { RESOURCES } from '../../contract/texts/index.ts';

const SOURCES = import.meta.glob<string>(['../**/*.{ts,tsx}', '!../**/*.test.*'], {
  eager: true,
  query: '?raw',
  import: 'default',
});
const READ_ATTRIBUTES = /^(title|text|label|placeholder|alt|aria-label|description|helperText|hint|footer|htmlTitle)$/;

function flatten(texts: object, prefix = ''): [string, string][] {
  return Object.entries(texts).flatMap(([key, value]): [string, string][] =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

/** By key. Chinese has one plural form, so the `_other` form stands for its key. */
function catalogue(locale: Locale): Map<string, string> {
  const apiMsg = Object.fromEntries(Object.entries(MESSAGES).map(([code, text]) => [code, text[locale]]));
  const entries = flatten({ ...RESOURCES[locale], apiMsg }).filter(([key]) => !key.endsWith('_one'));
  return new Map(entries.map(([key, text]) => [key.replace(/_other$/, ''), text]));
}

function findIn(path: string, source: string, look: (node: ts.Node) => string[]): string[] {
  const visit = (node: ts.Node): string[] => [...look(node), ...node.getChildren().flatMap(visit)];
  return visit(ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true));
}

const findEverywhere = (look: (node: ts.Node) => string[]): string[] =>
  Object.entries(SOURCES).flatMap(([path, source]) => findIn(path, source, look).map((found) => `${path}: ${found}`));

/** The fixed texts that an expression can come to. */
function literalsOf(node: ts.Node | undefined): string[] {
  if (!node) return [];
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isTemplateExpression(node)) return [node.head.text, ...node.templateSpans.map(({ literal }) => literal.text)];
  if (ts.isJsxExpression(node) || ts.isParenthesizedExpression(node)) return literalsOf(node.expression);
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(literalsOf);
  return ts.isBinaryExpression(node) && /^(&&|\|\||\?\?)$/.test(node.operatorToken.getText())
    ? literalsOf(node.right)
    : [];
}

function untranslated(node: ts.Node): string[] {
  const isChild = ts.isJsxExpression(node) && !ts.isJsxAttribute(node.parent);
  const isRead = ts.isJsxAttribute(node) && READ_ATTRIBUTES.test(node.name.getText());
  const texts = ts.isJsxText(node) ? [node.text] : literalsOf(isChild ? node : isRead ? node.initializer : undefined);
  return texts.filter((text) => /\p{L}/u.test(text)).map((text) => text.trim());
}

const english = catalogue('en');

function unknownKeys(node: ts.Node): string[] {
  if (!ts.isCallExpression(node) || !/(^|\.)t$/.test(node.expression.getText())) return [];
  const [key] = node.arguments;
  if (!key) return [];
  const keys = [...english.keys()];
  if (ts.isTemplateExpression(key)) return keys.some((known) => known.startsWith(key.head.text)) ? [] : [key.getText()];
  return literalsOf(key).filter((text) => !keys.some((known) => `${known}.`.startsWith(`${text}.`)));
}

describe('translations', () => {
  it('have the same keys in every language', () => {
    for (const locale of LOCALES) expect([...catalogue(locale).keys()].sort()).toEqual([...english.keys()].sort());
  });

  it('fill the same placeholders in every language, and none is empty', () => {
    const placeholders = (text = ''): string[] => [...new Set(text.match(/(?<=\{\{)\w+/g))].sort();
    for (const [key, text] of LOCALES.flatMap((locale) => [...catalogue(locale)])) {
      expect(text.trim(), key).not.toBe('');
      expect(placeholders(text), key).toEqual(placeholders(english.get(key)));
    }
  });

  it('leave no English sentence in the Chinese', () => {
    const isEnglish = (text: string): boolean => !/\p{Script=Han}/u.test(text) && /\b[a-z]{2,} [a-z]{2,}\b/i.test(text);
    expect([...catalogue('zh')].filter(([, text]) => isEnglish(text))).toEqual([]);
  });

  it('exist for every key that the code asks for', () => {
    const faulty = "t('common.retry'); t('common.retri'); t(`nowhere.${key}`)";
    expect(findIn('faulty.ts', faulty, unknownKeys)).toEqual(['common.retri', '`nowhere.${key}`']);
    expect(findEverywhere(unknownKeys)).toEqual([]);
  });

  it('stand in for all text in JSX', () => {
    const faulty = `<p title="Hint" className="ok">Hello {busy ? '稍候' : t('common.retry')} – {\`\${count} rows\`}</p>`;
    expect(findIn('faulty.tsx', faulty, untranslated)).toEqual(['Hint', 'Hello', '稍候', 'rows']);
    expect(Object.keys(SOURCES)).toContain('../main.tsx');
    expect(findEverywhere(untranslated)).toEqual([]);
  });
});
