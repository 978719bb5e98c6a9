/*
 * Legal forms as they read once folded and with their spaces and dots taken out. Each line is one form in its several
 * spellings. The first lines say only "a company", and so agree with any other.
 */
const UNSPECIFIC = `co company cia compania companhia compagnie cie comp societe ste sociedad sociedade sirketi sti congty cty
  sanayiveticaret sanvetic santic ticaretvesanayi ticvesan mtv motthanhvien tbk persero perusahaan 公司 บริษัท`;

const FORMS = `
  ltd limited ltee ldt lmtd pvt private pte pty proprietary limitedliability 有限公司 有限责任公司 有限 จํากัด
  llc limitedliabilitycompany wll ooo obshchestvosogranichennoyotvetstvennostyu too tov tnhh trachnhiemhuuhan
  inc incorporated incorporation corp corporation corpn
  plc publiclimitedcompany pcl publiccompanylimited publiccoltd
  llp limitedliabilitypartnership lp limitedpartnership 有限合伙 普通合伙
  jsc jointstockcompany jointstockco ojsc cjsc pjsc oao zao pao ao aktsionernoeobshchestvo cophan cp ctcp 股份有限公司 股份公司 股份
  gmbh mbh gesmbh gesellschaftmitbeschrankterhaftung gesellschaftmitbeschraenkterhaftung ug kg kgaa ohg kommanditgesellschaft
  ag aktiengesellschaft se
  sa sociedadanonima sociedadeanonima societeanonyme spolkaakcyjna saa sac sociedadanonimacerrada saic saci sau sae saog saoc
  sadecv sapidecv sabdecv decv decapitalvariable sderl sderldecv sapi
  sas societeparactionssimplifiee sociedadporaccionessimplificada sasu
  sarl societearesponsabilitelimitee eurl sprl snc
  ltda limitada lda eireli epp eirl
  sl slu sociedadlimitada srl sociedadderesponsabilidadlimitada societaaresponsabilitalimitata
  spa societaperazioni
  bv beslotenvennootschap bvba vof
  nv naamlozevennootschap
  ab aktiebolag
  as asa aksjeselskap aktieselskab aps anonimsirketi anonimsti
  oy oyj osakeyhtio
  spzoo spolkazoo spolkazograniczonaodpowiedzialnoscia spk
  sro spolsro doo kft zrt nyrt ood eood uab sia
  sdnbhd sendirianberhad sdn bhd berhad
  pt perseroanterbatas
  cv
  kk kabushikikaisha 株式会社 有限会社 合同会社 株 주식회사 유한회사 주
  fze fzco fzc fzllc dmcc`;

const wordsIn = (text: string): string[] => text.trim().split(/\s+/);

/** The limited company and its translations, which files use for each other. */
const ALSO_LIMITED = new Set(['llc', 'ltda', 'kk']);

/** Each spelling's family. An unspecific one has the empty family. */
const FAMILIES = new Map<string, string>([
  ...wordsIn(UNSPECIFIC).map((form): [string, string] => [form, '']),
  ...FORMS.trim()
    .split('\n')
    .flatMap((line) => {
      const [first = '', ...others] = wordsIn(line);
      const family = first === 'sadecv' ? 'sa' : ALSO_LIMITED.has(first) ? 'ltd' : first;
      return [first, ...others].map((form): [string, string] => [form, family]);
    }),
]);

/** Forms that stand before the name. */
const LEADING = new Set(
  wordsIn(`pt perseroanterbatas ooo oao zao pao tov llc jsc ojsc cjsc pjsc uab congty cty ctcp tnhh cophan mtv motthanhvien
    trachnhiemhuuhan obshchestvosogranichennoyotvetstvennostyu aktsionernoeobshchestvo limitedliabilitycompany
    jointstockcompany sarl eurl kabushikikaisha aktiebolag 株式会社 有限会社 合同会社 株 주식회사 유한회사 주 บริษัท`),
);
/** These may as well be initials or a word of the name, as in "AB Marine Ltd", so they lead only where no form follows. */
const LEADING_ALONE = new Set(wordsIn('cv ab oy ao too sia sa sas cp kk'));
/** The word for a company, which Romance languages put first. */
const LEADING_WORDS = new Set(wordsIn('ste societe sociedad sociedade cia cie companhia compania compagnie'));
/** These are forms only beside another: alone, "Acme Private" and "Acme ME" may be names. */
const BEFORE_A_FORM = new Set(wordsIn('private proprietary comp'));
const AFTER_A_FORM = new Set(wordsIn('me'));

const ATTACHED_SUFFIX =
  /^(.{2,}?)(股份有限公司|有限责任公司|股份公司|有限公司|株式会社|有限会社|合同会社|公司|有限|股份|주식회사|유한회사|จํากัด)$/u;
const ATTACHED_PREFIX = /^(株式会社|有限会社|合同会社|주식회사|유한회사|บริษัท)(.+)$/u;
const LONGEST_FORM_WORDS = 7;

/** Chinese, Japanese, Korean and Thai write the form onto the name. */
function detached(words: string[]): string[] {
  return words.flatMap((word) => {
    if (FAMILIES.has(word)) return word;
    return (ATTACHED_SUFFIX.exec(word) ?? ATTACHED_PREFIX.exec(word))?.slice(1) ?? word;
  });
}

export interface Stripped {
  words: string[];
  /** The forms as written, and their families. */
  forms: string[];
  families: string[];
}

/** Takes the legal forms off both ends. `isName` says whether what is left could name a company. */
export function withoutLegalForms(all: string[], isName: (words: string[]) => boolean): Stripped {
  let words = detached(all);
  const forms: string[] = [];
  const take = (end: 'first' | 'last', allows: (form: string, rest: string[]) => boolean): boolean => {
    for (let count = Math.min(LONGEST_FORM_WORDS, words.length - 1); count > 0; count--) {
      const cut = end === 'first' ? count : words.length - count;
      const [head, tail] = [words.slice(0, cut), words.slice(cut)];
      const [form, rest] = end === 'first' ? [head.join(''), tail] : [tail.join(''), head];
      if (!allows(form, rest)) continue;
      forms.push(form);
      words = rest;
      return true;
    }
    return false;
  };
  const trails = (form: string, rest: string[]): boolean => {
    if (AFTER_A_FORM.has(form)) return FAMILIES.has(rest.at(-1) ?? '');
    // "GmbH und Co KG", "Smith and Co".
    if (['and', 'und', 'et', 'y', 'e'].includes(form)) return FAMILIES.get(forms.at(-1) ?? 'ltd') === '';
    return FAMILIES.has(form) && (forms.length > 0 || !BEFORE_A_FORM.has(form));
  };
  const leads = (form: string, rest: string[]): boolean =>
    LEADING.has(form) || ((LEADING_WORDS.has(form) || (LEADING_ALONE.has(form) && !hasTrailingForm)) && isName(rest));

  while (take('last', trails));
  const hasTrailingForm = forms.length > 0;
  while (take('first', leads));
  return { words, forms, families: [...new Set(forms.flatMap((form) => FAMILIES.get(form) || []))] };
}
