const byCountry = (table: string): Record<string, string[]> =>
  Object.fromEntries(
    table
      .trim()
      .split(/\s*[;\n]\s*/)
      .map((entry) => [entry.slice(0, 2), entry.slice(3).split(', ')]),
  );

/** Busiest first. A landlocked country has none. */
export const SEAPORTS = byCountry(`
  CN Shanghai, Ningbo, Qingdao, Shenzhen, Tianjin, Guangzhou, Xiamen, Dalian
  IN Nhava Sheva, Mundra, Chennai, Kandla, Kolkata, Cochin, Visakhapatnam
  US Los Angeles, New York, Long Beach, Savannah, Houston, Seattle, Norfolk
  BR Santos, Paranagua, Rio Grande, Itajai, Vitoria; VN Ho Chi Minh City, Haiphong, Da Nang, Qui Nhon
  DE Hamburg, Bremerhaven, Wilhelmshaven; NL Rotterdam, Amsterdam; BE Antwerp; IT Genoa, Trieste; ES Valencia, Barcelona
  FR Le Havre, Marseille; GB Felixstowe, Southampton; IE Dublin; PT Lisbon; PL Gdansk; TR Mersin, Istanbul
  RU Novorossiysk, Vladivostok; JP Yokohama, Kobe, Nagoya; KR Busan, Incheon; TW Kaohsiung; SG Singapore
  MY Port Klang, Penang; ID Jakarta, Surabaya, Belawan; TH Laem Chabang, Bangkok; PH Manila; BD Chittagong; PK Karachi
  AE Jebel Ali; SA Jeddah, Dammam; OM Sohar; QA Doha; KW Shuwaikh; IQ Umm Qasr; IR Bandar Abbas; EG Alexandria
  MA Casablanca; DZ Algiers; NG Lagos; GH Tema; CI Abidjan; SN Dakar; BJ Cotonou; CM Douala; CD Matadi; ZA Durban
  AU Port Hedland, Melbourne, Sydney; NZ Tauranga; CA Vancouver, Montreal; MX Manzanillo, Veracruz; DO Caucedo
  CO Cartagena; EC Guayaquil; PE Callao; CL San Antonio, Antofagasta; AR Buenos Aires, Rosario; UY Montevideo`);

/** Where the reporters clear air freight. */
export const AIRPORTS = byCountry(`
  CN Shanghai, Guangzhou, Shenzhen; IN Mumbai, Chennai; US Los Angeles, New York; BR Santos
  VN Ho Chi Minh City, Hanoi; DE Frankfurt, Hamburg`);

/** The reporters' road and rail crossings, by the neighbour on the other side. */
export const BORDER_POSTS: Record<string, Record<string, string>> = {
  US: { MX: 'Laredo', CA: 'Detroit' },
  CN: { KZ: 'Alashankou', RU: 'Manzhouli' },
  DE: { AT: 'Passau', NL: 'Emmerich', PL: 'Frankfurt (Oder)', FR: 'Kehl' },
};

export const PROVINCES = byCountry(`
  CN Jiangsu, Zhejiang, Guangdong, Shandong, Shanghai, Fujian, Hebei, Anhui, Hubei, Sichuan
  IN Gujarat, Maharashtra, Tamil Nadu, Haryana, West Bengal, Kerala, Assam
  US California, Texas, New Jersey, Illinois, Georgia, Michigan, Florida
  BR São Paulo, Minas Gerais, Paraná, Mato Grosso, Bahia, Espírito Santo
  VN Ho Chi Minh City, Binh Duong, Dong Nai, Hanoi, Dak Lak, Bac Ninh
  DE North Rhine-Westphalia, Bavaria, Baden-Württemberg, Hamburg, Lower Saxony, Hesse`);

export const LEGAL_FORMS = byCountry(`
  US Inc., LLC, Corp.; IN Pvt. Ltd., Limited; BR Ltda., S.A.; DE GmbH, AG; VN JSC, Co. Ltd.; NL B.V.; BE N.V.
  IT S.p.A., S.r.l.; ES S.L.; FR SAS; JP K.K.; AU Pty Ltd; MY Sdn. Bhd.; SG Pte. Ltd.; MX S.A. de C.V.; AR S.A.; CL S.A.
  TR A.Ş.; AE FZE; PL Sp. z o.o.; AT GmbH; CA Inc.`);
