import { describe, expect, it } from 'vitest';
import { pagePathOf, parseSecureAddress } from './addresses.ts';
import { linkTo, parseLink } from './deep-links.ts';

describe("a platform's address", () => {
  it.each([
    [' trade.example.com ', 'https://trade.example.com'],
    ['trade.example.com:8443/zh/x', 'https://trade.example.com:8443'],
    ['HTTPS://Trade.Example.com/set-token?code=1', 'https://trade.example.com'],
    ['localhost:8420', 'http://localhost:8420'],
    ['http://[::1]:8420', 'http://[::1]:8420'],
  ])('reads %s', (typed, origin) => expect(parseSecureAddress(typed).origin).toBe(origin));

  it.each([
    ['http://trade.example.com', 'not encrypted'],
    ['http://127.0.0.1.example.com', 'not encrypted'],
    ['https://name:secret@trade.example.com', 'not a web address'],
    ['file:///tmp', 'not a web address'],
    ['javascript:alert(1)', 'not a web address'],
    ['two words', 'not a web address'],
  ])('refuses %s', (typed, reason) => expect(() => parseSecureAddress(typed)).toThrow(reason));
});

it.each(['app://portolan.example.com/', 'app://portolan/api/file/export/1', 'app://portolan//x', 'https://portolan/'])(
  '%s is no page of the app',
  (address) => expect(pagePathOf(address)).toBeUndefined(),
);

describe('a portolan:// link', () => {
  const path = '/my-database/country?importer=%E5%92%96%E5%95%A1+%26+Co&from=2024-01';

  it('leads back to the view, in no particular language', () => {
    const platform = { id: 'x', kind: 'platform', location: 'https://trade.example.com:8443' };
    expect(parseLink(linkTo({ id: 'sample', kind: 'sample' }, `/zh${path}`))).toEqual({ workspaceId: 'sample', path });
    expect(parseLink(linkTo(platform, path))).toEqual({ origin: platform.location, path });
  });

  it.each([
    'portolan:nothing',
    'portolan://default/api/auth/logout',
    'portolan://platform/trade.example.com/set-token?code=1',
    'portolan://platform/trade.example.com/ZH/set-token?code=1',
    'portolan://platform/trade.example.com/%73et-token?code=1',
    'portolan://platform/http%3A%2F%2Ftrade.example.com/my-database',
  ])('refuses %s', (link) => expect(() => parseLink(link)).toThrow(/not a link|not encrypted/));
});
