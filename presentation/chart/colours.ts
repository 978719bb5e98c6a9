/** Mid tones, which read on both the light and the dark surface. Neighbours differ most. */
export const PALETTE = [
  ...['#3b7ddd', '#f0932b', '#22a699', '#d9557a', '#8b6fd6', '#8fb339', '#3fb6dc', '#b8784a', '#e3c13b', '#c668c4'],
  ...['#2c5aa0', '#e2603f', '#2f8a57', '#f09ab0', '#5f55b5', '#7d8a2e', '#8db4ee', '#a33d52', '#7fcfb0', '#c9a27a'],
];

/** The others serve only a chart with more series than this. */
const CLEAREST = 10;

export interface ChartColours {
  text: string;
  muted: string;
  grid: string;
  surface: string;
  land: string;
  primary: string;
  secondary: string;
  /** "Others". */
  rest: string;
  notStated: string;
  /** From least to most. */
  scale: [number, string][];
}

/** Plain values rather than CSS variables, which a saved picture could not read. */
export const CHART_COLOURS: Record<'light' | 'dark', ChartColours> = {
  light: {
    text: '#1a2230',
    muted: '#5b6779',
    grid: '#ebeef2',
    surface: '#ffffff',
    land: '#e9ecf1',
    primary: '#3b7ddd',
    secondary: '#e07f10',
    rest: '#cfd6e0',
    notStated: '#8f9aab',
    scale: [
      [0, '#d3e3fa'],
      [0.5, '#5b96e8'],
      [1, '#123f86'],
    ],
  },
  dark: {
    text: '#e4e9f1',
    muted: '#96a2b5',
    grid: '#252d3a',
    surface: '#171c25',
    land: '#252c39',
    primary: '#4d8eec',
    secondary: '#f0a64a',
    rest: '#3a4556',
    notStated: '#6d7a8e',
    scale: [
      [0, '#22385c'],
      [0.5, '#3a74cc'],
      [1, '#b5d3ff'],
    ],
  },
};

const given = new Map<string, string>();

/** Before a document is drawn, so that its colours depend on nothing that was drawn earlier. */
export const forgetColours = (): void => given.clear();

/** A name keeps the colour that it first got. Only in a chart where another has the same does it borrow one. */
export function coloursOf(names: readonly string[]): Map<string, string> {
  const owners = new Map<string, string>();
  for (const name of names) {
    const colour = given.get(name);
    if (colour && !owners.has(colour)) owners.set(colour, name);
  }
  const own = new Map([...owners].map(([colour, name]) => [name, colour]));
  const uses = Map.groupBy(given.values(), (colour) => colour);
  // The least used first, so that names which meet in a later chart seldom clash.
  const free = [PALETTE.slice(0, CLEAREST), PALETTE.slice(CLEAREST)].flatMap((tier) =>
    tier
      .filter((colour) => !owners.has(colour))
      .sort((a, b) => (uses.get(a)?.length ?? 0) - (uses.get(b)?.length ?? 0)),
  );
  for (const name of names) {
    if (own.has(name)) continue;
    const colour = free.shift();
    own.set(name, colour ?? CHART_COLOURS.light.notStated);
    if (colour && !given.has(name)) given.set(name, colour);
  }
  return new Map(names.map((name) => [name, own.get(name) ?? '']));
}

/** Mid tones that read on both surfaces. */
export const GAIN = '#22a699';
export const LOSS = '#d9557a';
