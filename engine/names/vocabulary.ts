const wordsIn = (text: string): string[] => text.trim().split(/\s+/);

/** Each line is a word of trade, and then the other ways in which it is written. An ambiguous one, such as "ind", is on none. */
const SPELLINGS = `
  international intl intnl internatl inter'l
  manufacturing mfg mnfg manuf mfng
  manufacturer manufacturers mfr mfrs
  trading trdg trad trdng tdg
  trader traders
  import imports imp importing
  export exports exp exporting
  importer importers
  exporter exporters
  industry industries inds
  industrial indl
  enterprise enterprises ent entp
  brothers bros
  son sons
  chemical chemicals chem chems
  pharmaceutical pharmaceuticals pharm
  laboratory laboratories lab labs
  technology technologies tech
  engineering engg eng engrg
  equipment equipments equip eqpt
  machinery mach
  product products prod prods
  service services svc svcs serv
  system systems sys
  solution solutions
  holding holdings hldg hldgs
  group grp
  development dev devt
  distribution distr
  distributor distributors
  associates assoc assocs
  national natl
  general gen genl
  management mgmt
  marketing mktg
  packaging pkg
  agricultural agric
  material materials matl
  textile textiles
  plastic plastics
  metal metals
  food foods
  fruit fruits
  garment garments
  commodity commodities
  component components
  resource resources
  logistics logistic
  electronics electronic
  supply supplies
  center centre ctr
  fertilizer fertilizers fertiliser fertilisers
  aluminium aluminum
  saint st
  hermanos hnos
  comercial coml
  importadora impdora
  importacao importacoes
  exportacao exportacoes
  gebruder gebr gebrueder
  etablissements ets
  sanayi san sanayii
  ticaret tic
  thuongmai tm
  xuatnhapkhau xnk`;

export const USUAL_SPELLING = new Map(
  SPELLINGS.trim()
    .split('\n')
    .flatMap((line) =>
      wordsIn(line.replaceAll("'", '')).map((word, _, [usual = word]): [string, string] => [word, usual]),
    ),
);

/** Words that say what a company does, and not which one it is. */
export const TRADE_WORDS = new Set([
  ...USUAL_SPELLING.values(),
  ...wordsIn(`agro agriculture automotive beverages building business cargo cement coffee commerce commercial construction
    consulting cosmetics dairy electric electrical energy farms fashion fisheries forwarding freight furniture global
    healthcare imaging ingredients instruments investment investments leather marine medical mills minerals mining motors
    overseas paper petroleum polymers power printing retail rubber seafood shipping steel timber tools transport universal
    ventures wholesale worldwide alimentos comercio comercializadora distribuidora exportadora industria industrias
    productos produtos quimica servicios`),
]);

/** They carry no meaning in a name, and stored keys already ignore "&". */
export const CONNECTORS = new Set(wordsIn('and und et ve va dan the'));
/** These are connectors between two words, and otherwise initials. */
export const SHORT_CONNECTORS = new Set(wordsIn('y e u'));

/** Words in their own right that begin a word of trade. Only a full stop makes one of them an abbreviation. */
export const WHOLE_WORDS = new Set(wordsIn('sea car pet air gem pro mar port ship art eco bio gold fish fur sun'));

const NUMBER_WORDS = new Set(
  wordsIn(`one two three four five six seven eight nine ten first second third fourth fifth sixth seventh eighth ninth
    north south east west northern southern eastern western`),
);

/** A number or a direction tells two companies apart, however like another word it looks. */
export const tellsApart = (word: string): boolean => /\d|^[ivx]+$/.test(word) || NUMBER_WORDS.has(word);
