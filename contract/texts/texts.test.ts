import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { MESSAGES } from '../catalogue.ts';
import { LOCALES, type Locale } from '../core/messages.ts';
import { fill, RESOURCES, TEXTS, wordingOf } from './index.ts';

const SOURCES = import.meta.glob<string>(
  [
    '/{cli,contract,electron,engine,presentation,renderer,server,simulators}/**/*.{ts,tsx}',
    '!**/*.test.*',
    '!**/testing/**',
  ],
  {
    eager: true,
    query: '?raw',
    import: 'default',
  },
);
/** No import says these today, but workspaces keep reports that do. */
const STORED_CODES = ['headerPartlyRead', 'dollarsAssumed', 'currencyFromTitle', 'unitFromTitle'];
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

/** Parses only the files that have the sign. */
const findEverywhere = (sign: RegExp, look: (node: ts.Node) => string[]): string[] =>
  Object.entries(SOURCES)
    .filter(([, source]) => sign.test(source))
    .flatMap(([path, source]) => findIn(path, source, look).map((found) => `${path}: ${found}`));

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

const placeholders = (text = ''): string[] => [...new Set(text.match(/(?<=\{\{)\w+/g))].sort();

function wronglyFilled(node: ts.Node): string[] {
  if (!ts.isCallExpression(node) || node.expression.getText() !== 'fill') return [];
  const [key, params] = node.arguments;
  const text = english.get(key.getText().replace('TEXTS.', ''));
  if (!text || !ts.isObjectLiteralExpression(params)) return [];
  const given = params.properties.map(({ name }) => name.getText()).sort();
  return given.join() === placeholders(text).join() ? [] : [key.getText()];
}

/** A text is used where the source names its key, a group that holds it, or its code if it is a message. */
function unusedKeys(sources: string[]): string[] {
  const whole = sources
    .map((source) => {
      const [line, group] = /^const texts = (TEXTS[\w.]+);$/m.exec(source) ?? [];
      return line ? source.replace(line, '').replace(/(?<!\/)\btexts(?=[.[,])/g, group) : source;
    })
    .join('\n');
  const words = new Set(whole.match(/\w+/g));
  const named = new Set(whole.match(/(?<=TEXTS\.)\w+(\.\w+)+|(?<=['"`])\w+(\.[\w-]+)+(?=['"`])/g));
  for (const file of whole.match(/(?<=\bt\(')\w+(?=')/g) ?? []) named.add(file);
  const begun = whole.match(/(?<=`)\w+\.[\w.]*(?=\$\{)/g) ?? [];
  return [...english.keys()].filter((key) => {
    const parts = key.split('.');
    if (parts.includes('apiMsg')) return !words.has(parts.at(-1));
    const isNamed = parts.some((_, index) => named.has(parts.slice(0, index + 1).join('.')));
    return !isNamed && !begun.some((start) => key.startsWith(start));
  });
}

describe('translations', () => {
  it('have the same keys in every language', () => {
    for (const locale of LOCALES) expect([...catalogue(locale).keys()].sort()).toEqual([...english.keys()].sort());
  });

  it('fill the same placeholders in every language, and none is empty', () => {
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
    expect(findEverywhere(/\bt\(/, unknownKeys)).toEqual([]);
  });

  it('are given the parameters that they have placeholders for', () => {
    const faulty = 'fill(TEXTS.alerts.title, { name }); fill(TEXTS.alerts.more, { name })';
    expect(findIn('faulty.ts', faulty, wronglyFilled)).toEqual(['TEXTS.alerts.more']);
    expect(findEverywhere(/fill\(TEXTS/, wronglyFilled)).toEqual([]);
  });

  it('are all used', () => {
    const unused = unusedKeys(["t('common.retry')", 'const texts = TEXTS.common;\ntexts.save']);
    expect(['common.retry', 'common.save', 'common.close'].filter((key) => unused.includes(key))).toEqual([
      'common.close',
    ]);
    expect(unusedKeys([...Object.values(SOURCES), ...STORED_CODES])).toEqual([]);
  });

  it("leave a user's text in a parameter as it is", () => {
    const label = '{{text}} $t(common.retry) $& <b>';
    expect(fill(TEXTS.common.labelled, { label, text: TEXTS.kit.yes })).toEqual({
      en: `${label}: Yes`,
      zh: `${label}：是`,
    });
    expect(wordingOf(TEXTS.common, 'en', { text: 1 })('labelled', { label })).toBe(`${label}: 1`);
  });

  it('stand in for all text in JSX', () => {
    const faulty = `<p title="Hint" className="ok">Hello {busy ? '稍候' : t('common.retry')} – {\`\${count} rows\`}</p>`;
    expect(findIn('faulty.tsx', faulty, untranslated)).toEqual(['Hint', 'Hello', '稍候', 'rows']);
    expect(Object.keys(SOURCES)).toContain('/renderer/main.tsx');
    expect(findEverywhere(/<\/|\/>/, untranslated)).toEqual([]);
  });
});
