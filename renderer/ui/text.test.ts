import { describe, expect, it } from 'vitest';
import { coloursOf } from '../../presentation/chart/colours.ts';
import { shortened } from '../../presentation/chart/text.ts';
import { safeFileName } from './file-name.ts';
import { briefly, formatCompact, formatGrowth, formatMoney, formatPercent, formatPrice } from '../client/format.ts';
import { toClipboardHtml, toClipboardText } from './grid/clipboard.ts';

describe('figures', () => {
  it.each([
    [formatMoney(1234567.891), '1,234,567.89'],
    [briefly(formatMoney, 0)(-1234567.891), '-1,234,568'],
    [briefly(formatMoney, 2e6)(4567.891), '4,568'],
    [briefly(formatMoney, 2e6)(0.25), '0.25'],
    [briefly(formatMoney, 9000)(4567.891), '4,567.89'],
    [formatMoney(0), '0.00'],
    [formatMoney(-0.001), '0.00'],
    [formatMoney(null), '–'],
    [formatPrice(0.42381), '0.4238'],
    [formatCompact(123_400_000, 'en'), '123.4M'],
    [formatCompact(123_400_000, 'zh'), '1.234亿'],
    [formatPercent(0.0001), '<0.1%'],
    [formatPercent(0.9999), '>99.9%'],
    [formatGrowth(0.1, 'new'), '+10.0%'],
  ])('reads %s', (shown, expected) => expect(shown).toBe(expected));
});

describe('names', () => {
  it('paste into a spreadsheet as text, one to a cell', () => {
    const rows = [['=1+1', -5, null, 'two\tcells\nor lines', '"Quoted" Ltd']];
    expect(toClipboardText(rows)).toBe(`'=1+1\t-5\t\ttwo cells or lines\t"""Quoted"" Ltd"`);
  });

  it('stay text in HTML', () => {
    const cells = toClipboardHtml([['=1+1', '<b>&', -5.25]]).matchAll(/<td[^>]*>(.*?)<\/td>/g);
    expect([...cells].map(([, text]) => text)).toEqual(["'=1+1", '&#60;b&#62;&#38;', '-5.25']);
  });

  it('make a file name that stays in its folder', () => {
    expect(safeFileName('../A/S <img>: 咖啡?.')).toBe('A S img 咖啡');
    expect(safeFileName('???')).toBe('Portolan');
  });

  it('are cut by their width', () => {
    expect([shortened('Acme Trading', 12), shortened('上海贸易有限公司', 8)]).toEqual(['Acme Trading', '上海贸易…']);
  });

  it('keep their colour from chart to chart, and share none within one', () => {
    const first = coloursOf(['BR', 'US', 'CN']);
    const second = coloursOf(['VN', 'CN', 'BR']);
    expect([second.get('BR'), second.get('CN')]).toEqual([first.get('BR'), first.get('CN')]);
    expect(new Set(coloursOf(['BR', 'US', 'CN', 'VN']).values()).size).toBe(4);
    const many = Array.from({ length: 20 }, (_, place) => `name ${place}`);
    coloursOf(many);
    coloursOf([...many.slice(1), 'BR']);
    expect(coloursOf(['BR']).get('BR')).toBe(first.get('BR'));
  });
});
