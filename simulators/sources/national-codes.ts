import { layouts } from '../../engine/import/index.ts';

/** A publisher's own numbers for countries. Tests on recordings show that the layouts have them right. */
export function numbersOf(layout: string): Map<string, string> {
  const codes = layouts().find(({ name }) => name === layout)?.codes?.country ?? {};
  return new Map(
    Object.entries(codes)
      .map(([number, country]) => [country, number] as const)
      .reverse(),
  );
}
