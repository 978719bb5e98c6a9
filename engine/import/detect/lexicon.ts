import { EXPORT_WORDS, IMPORT_WORDS } from '../values/vocabulary.ts';

/**
 * What the words of a header mean, in English, Chinese, Spanish, Portuguese, French, German, Turkish, Russian,
 * Vietnamese, Indonesian, Korean and Japanese. Case, accents and spaces do not matter, and the longest phrase wins. A phrase listed
 * twice has both meanings.
 */
export const LEXICON = {
  date: `date, dt, datetime, timestamp, 日期, 时间, fecha, fec, fech, data, datum, tarih, tarihi, дата, ngày, tanggal, tgl, 数据年月, 일자, 날짜, 日付, 年月日`,
  period: `period, time period, time, month year, year month, yyyymm, 年月, 数据年月, 期间, periodo, période, zeitraum, dönem, период, kỳ, periode, 기간, 연월, 년월, 期間`,
  year: 'year, yr, fiscal year, financial year, marketing year, crop year, fy, 财年, 年, 年份, 年度, año, anio, anho, année, annee, jahr, yıl, yılı, год, năm, tahun, 년, 연도, 년도, 暦年',
  month: 'month, mon, 月, 月份, mes, mois, monat, ay, месяц, tháng, bulan, 월',
  quarter: `quarter, qtr, half year, 季度, 四半期, 분기, trimestre, quartal, kwartaal, kuartal, triwulan, çeyrek, quý, квартал, semestre, semester, halbjahr`,
  day: 'day, 日, día, jour, tag, gün, день, hari',
  precision: 'precision, 精度',
  declared: `declaration, declared, registration, actual, clearance, entry, be, sb, bill of entry, shipping bill, 申报, 报关, 报关单, declaración,
    numeración, dua, dam, registro, declaração, déclaration, anmeldung, beyanname, tescil, декларации, декларация, регистрации, гтд, дт, tờ khai, đăng ký, pib, peb, 신고, 수리, 申告`,
  moved: `shipment, shipping, shipped, ship, arrival, departure, delivery, delivered, transaction, 到港, 发货, llegada, embarque, chegada, arrivée,
    expédition, versand, ankunft, sevk, отгрузки, прибытия, pengiriman, port of shipment`,

  flow: `flow, trade flow, direction, trade direction, trade type, import export, imp exp, impexp, import or export, ie type, activity, 进出口, 进出口类型,
    进出口标志, 贸易方向, 贸易流向, flujo, operación, tipo de operación, fluxo, operação, flux, sens, richtung, handelsrichtung, verkehrsrichtung, handelsstrom,
    warenstrom, yön, yönü, akış, ticaret yönü, ithalat ihracat, направление, направление перемещения, napr, поток, xuất nhập khẩu, arus, arah, 수출입, 수출입 구분, 輸出入, 輸出入区分, exp or imp`,
  import: `${IMPORT_WORDS.replace('importe,', '')}, imp, impo, импорта`,
  export: `${EXPORT_WORDS}, exp, expo, экспорта`,

  country: `country, countries, cntry, ctry, nation, economy, 国家, 国别, 国, 国家地区, 国家或地区, país, países, pays, land, ülke, ülkesi, страна, страны,
    strana, nước, quốc gia, thị trường, negara, 국가, 국가명, 국, 国名, 國家`,
  reporter:
    'reporter, reporters, reporting, declarant, 申报国, 报告国, 报告方, declarante, informante, déclarant, meldeland, berichtsland, raporlayan, репортер, báo cáo, pelapor, geo, ref area, 보고국, 報告国',
  partner:
    'partner, partners, trading partner, 贸易伙伴, 伙伴, 贸易国, 产销国, socio, socio comercial, parceiro, partenaire, handelspartner, ortak, партнер, đối tác, mitra, counterpart, 상대국, 교역국, 相手国',
  origin: `origin, coo, source, 原产, 原产地, 来源, 来源地, origen, origem, origine, ursprung, ursprungs, herkunft, herkunfts, menşe, menşei,
    происхождения, xuất xứ, asal, 원산지, 원산국, 原産, 原産地`,
  destination: `destination, dest, 目的, 目的地, 运抵, 抵运, destino, bestimmung, bestimmungs, ziel, varış, gideceği, назначения, đến, đích, tujuan, 목적국, 목적지, 仕向, 仕向地`,
  dispatch: 'consignment, dispatch, 起运, 启运, procedencia, provenance, versendung, versendungs, çıkış, отправления',
  transit: 'transit, transshipment, 中转, 转运, tránsito, транзита',
  iso: 'iso, iso 2, iso 3, alpha 2, alpha 3, iso code 2, iso code 3, m 49',

  hs: `hs, hts, htsus, hsn, hsc, tariff, tariff line, cth, ritc, itchs, taric, cn 8, nc 8, cmd code, commodity code, schedule b, 海关编码, 商品编码, 商品编号,
    商品代码, 税号, 税则号, 税则号列, partida, subpartida, arancel, arancelaria, arancelario, partida aduanera, fracción, nandina, cnan, ncm, sh, nomenclature,
    tarifaire, code douanier, warennummer, zolltarifnummer, tarifnummer, gtip, тн вэд, tnved, уктзед, pos tarif, 세번, 품목 코드, 품목 번호, 統計品目番号, 品目コード, 統計番号`,
  /** Lists of goods other than the HS. */
  otherCodes: 'sitc, cuci, ctci, bec, naics, isic, nace, cpa, nst, sctg, end use',
  classification: 'classification, 分类',
  product: `product, products, prod, commodity, commodities, goods, cargo, merchandise, 产品, 商品, 品名, 货物, producto, mercancía, mercadería, produto, mercadoria,
    produit, marchandise, marchandises, produkt, ware, waren, ürün, eşya, mal, товар, товара, продукт, hàng, hàng hóa, sản phẩm, mặt hàng, produk, barang, komoditas, komoditi, 품목, 품명, 상품, 品目`,
  description: `description, desc, descr, specification, specifications, details, 描述, 规格, 规格型号, 规格描述, descripción, descrição, désignation, libellé, beschreibung,
    bezeichnung, tanım, tanımı, açıklama, açıklaması, описание, mô tả, uraian, deskripsi, 규격, 설명`,

  importer: `importer, importers, importing, buyer, buyers, consignee, purchaser, customer, 进口商, 采购商, 买家, 买方, 收货人, 收货单位, importador, importadora, comprador,
    consignatario, importateur, acheteur, destinataire, importeur, käufer, empfänger, ithalatçı, alıcı, импортер, импортера, получатель, получателя, покупатель,
    nhà nhập khẩu, người nhập khẩu, người mua, importir, pembeli, penerima, 수입자, 수입 업체, 輸入者`,
  exporter: `exporter, exporters, exporting, supplier, suppliers, shipper, seller, vendor, consignor, 出口商, 供应商, 卖家, 卖方, 发货人, 发货单位, exportador, exportadora, proveedor,
    vendedor, embarcador, fornecedor, exportateur, fournisseur, vendeur, expéditeur, exporteur, lieferant, verkäufer, versender, ihracatçı, satıcı, gönderici, tedarikçi,
    экспортер, экспортера, отправитель, отправителя, поставщик, продавец, nhà xuất khẩu, người xuất khẩu, người bán, nhà cung cấp, eksportir, pemasok, penjual, pengirim, 수출자, 수출 업체, 공급자, 輸出者`,
  manufacturer: `manufacturer, manufacturing site, producer, maker, 生产商, 制造商, 生产厂家, 生产企业, fabricante, productor, produtor, fabricant, hersteller, üretici,
    производитель, изготовитель, nhà sản xuất, produsen, 제조자, 제조사, 製造者`,
  company: `company, companies, firm, trader, enterprise, 企业, 公司, 贸易商, 经营单位, 收发货人, empresa, razón social, entreprise, société, firma, unternehmen, компания,
    doanh nghiệp, công ty, perusahaan, 업체, 회사, 会社`,
  counterparty: 'counterparty, 交易对手',

  port: `port, ports, pol, pod, customs office, customs house, district, port of shipment, 口岸, 港, 港口, 关区, 关别, puerto, aduana, porto, urf, bureau de douane, hafen, zollstelle,
    liman, limanı, gümrük idaresi, порт, таможня, cảng, cửa khẩu, pelabuhan, 항구, 세관, 税関`,
  loading:
    'loading, lading, load, pol, port of shipment, 装货, 装运, carga, chargement, lade, verlade, yükleme, погрузки, xếp hàng, muat',
  discharge:
    'discharge, unloading, unlading, pod, 卸货, descarga, desembarque, déchargement, entlade, lösch, boşaltma, выгрузки, dỡ hàng, bongkar',
  foreign: 'foreign, overseas, 境外, 国外, extranjero, estrangeiro, étranger',
  home: 'indian, local, domestic, us, 境内, 国内',
  place: `province, place, state of origin, origin state, 货源地, 注册地, 省份, 省, provincia, departamento, uf, bundesland, субъект, tỉnh, provinsi`,

  transport: `transport, transportation, mot, shipment mode, ship mode, shipping mode, mode of shipment, shipping method, 运输, transporte, vía, verkehrszweig, verkehrsträger,
    taşıma, транспорт, транспорта, vận chuyển, vận tải, transportasi, angkutan, moda, 운송, 輸送`,
  mode: 'mode, method, means, 方式, modo, medio, meio, modal, moyen, art, şekli, türü, вид, phương thức',
  regime: `regime, trade mode, customs procedure, procedure, cpc, 贸易方式, 监管方式, régimen, verfahren, zollverfahren, rejim, rejimi, режим, процедура, loại hình`,
  incoterm: `incoterm, incoterms, inco term, delivery terms, terms of delivery, trade terms, 成交方式, 贸易术语, condición de entrega, lieferbedingung, lieferbedingungen,
    teslim şekli, условия поставки, điều kiện giao hàng`,

  quantity: `quantity, quantities, qty, qnty, volume, first unit of quantity, second unit of quantity, 数量, 量, cantidad, cant, volumen, quantidade, qtd, qtde, qt, quantité, qté, menge,
    anzahl, miktar, miktarı, количество, кол во, kol, объем, số lượng, lượng, jumlah, kuantitas, 수량, 물량`,
  unit: `unit, units, uom, uqc, unit of measure, unit of measurement, 单位, 计量单位, unidad, unid, unidad de medida, unidade, unidade de medida, unité, unité de mesure, einheit,
    maßeinheit, birim, birimi, ölçü, ölçü birimi, единица, единица измерения, ед изм, edizm, đơn vị, đơn vị tính, đvt, satuan, 단위, 単位`,
  second: 'second, 2 nd, secondary, alt, alternate, supplementary, second unit of quantity, 第二',
  weight: `weight, wt, wgt, mass, tonnage, 重量, 净重, 毛重, peso, poids, masse, gewicht, eigenmasse, ağırlık, ağırlığı, вес, масса, trọng lượng, khối lượng,
    trọng lượng tịnh, khối lượng tịnh, berat, 중량, 순중량, 총중량, 무게`,
  net: 'net, nett, 净重, neto, líquido, nette, netto, eigenmasse, нетто, trọng lượng tịnh, khối lượng tịnh, bersih, 순중량, 正味',
  gross: 'gross, 毛重, bruto, brut, brute, brutto, roh, брутто, cả bì, kotor, 총중량',

  value: `value, values, val, amount, amt, total price, sum, 金额, 货值, 总价, 价值, 总值, 额, 贸易额, valor, vl, monto, importe, precio total, preço total, valeur, montant, prix total,
    wert, betrag, gesamtpreis, değer, değeri, tutar, tutarı, kıymet, kıymeti, стоимость, stoim, сумма, trị giá, giá trị, thành tiền, kim ngạch, nilai, 금액, 가액, 액, 金額, 価額, 額`,
  /** Languages whose files are seldom in US dollars unless they say so. */
  localMoney: 'valeur, montant, prix total, wert, betrag, gesamtpreis, tutar, tutarı, сумма, thành tiền',
  cif: 'cif, 到岸, 到岸价',
  fob: 'fob, fas, 离岸, 离岸价',
  main: 'primary, statistical, stat, 统计, estadístico, estadística, estatístico, estatística, statistique, statistischer, istatistiki, статистическая',
  invoice: 'invoice, inv, 发票, factura, fatura, facture, rechnung, rechnungs, фактурная, hóa đơn',
  currency:
    'currency, curr, ccy, 币种, 币制, 货币, moneda, divisa, moeda, devise, monnaie, währung, döviz, para birimi, валюта, валюты, tiền tệ, nguyên tệ, loại tiền, mata uang, valuta, 통화, 通貨',
  multiplier: 'scale, multiplier, unit mult, unit multiplier, scalar factor, power code, magnitude, escala, échelle',
  basis: 'basis, 计价基础',
  measure: 'data type, measure, indicator, indicators, element, variable, 指标, indicador, indicateur, показатель',

  bill: 'bill of lading, bl, bol, 提单, conocimiento, connaissement, коносамент, vận đơn',
  reference: 'reference, ref, 单据, referencia, référence, referenz',
  dataset: 'dataset, 数据集',

  code: `code, codes, cd, id, no, nr, num, number, iec, ruc, nit, cnpj, rut, 编码, 代码, 编号, 号, 号码, código, cod, co, número, nro, numéro, nummer, kod, kodu, numarası,
    код, номер, инн, mã, mã số, số, kode, nomor, 코드, 번호, コード, 番号`,
  name: 'name, names, label, abbr, 名称, 名, nombre, nome, nom, adı, ad, unvanı, наименование, название, tên, nama, 명',
  copy: 'en, english, std, standard, standardized, calculated, 英文',
  raw: 'raw, original',
  total: 'total, tot, sum of, 总, 合计, totale, gesamt, toplam, общая, общий, tổng, 합계, 合計',
  customs:
    'customs, assessable, 海关, aduanero, aduaneiro, valor en aduana, douane, zoll, gümrük, таможенная, hải quan, pabean',
  filler: `of, the, in, by, for, and, or, at, s, line, item, trade, traded, general, first, final, commercial, rpt, report, 的, 当月, 本月, 当期, 本期, 第一, 法定, 最终, 中文, 地区, de, del, la, el, da, do, dos, des, du,
    d, l, em, der, im, comercial, física, ticari, ticaret, в, dalam, perdagangan, exterior, obs, observation, sector, to, from, on, are, figures, current, nominal, expressed, merchandise trade, の`,

  /** A header with any of these holds something that no field wants. */
  other: `price, prices, unit price, unit value, unitario, unitária, unitaire, per, avg, average, mean, min, max, rate, ratio, index, percent, percentage, pct, share, growth,
    change, rank, ytd, cumulative, balance, duty, duties, dutiable, tax, taxes, vat, igst, gst, fee, fees, charges, freight, insurance, discount, rebate, commission, cost, paid, landed,
    estimate, estimated, eta, etd, scheduled, expected, planned, due, expiry, updated, created, modified, download, payment, previous, last, is, flag, level, status, type, group, category, class,
    address, addr, city, state, zip, pin, phone, tel, fax, email, contact, website, notify, agent, broker, forwarder, carrier, cha, vessel, container, teu, packages, package, tare, count, master, bloc, chapter, section,
    单价, 均价, 价格, 平均, 汇率, 占比, 比重, 同比, 环比, 累计, 税, 关税, 运费, 保费, 保险, 杂费, 地址, 电话, 联系人, 城市, 件数,
    precio, promedio, tasa, tipo de cambio, flete, seguro, impuesto, derechos, ad valorem, igv, iva, dirección, ciudad, teléfono, bultos, agente, preço, valor médio, frete, imposto, endereço,
    prix, taux, fret, assurance, droits, taxe, tva, adresse, ville, preis, stückpreis, einzelpreis, kurs, fracht, versicherung, steuer, abgaben, anteil, anschrift,
    fiyat, fiyatı, kur, navlun, sigorta, vergi, vergisi, kdv, adres, adresi, цена, за, курс, пошлина, ндс, фрахт, страховка, адрес, доля,
    đơn giá, giá, tỷ giá, thuế, cước, bảo hiểm, địa chỉ, harga, bea, pajak, asuransi, ongkos, alamat, 무역수지, 수지, 단가, 증감률, 비중, 운임, 관세, 単価, 収支, 前年比, 構成比, 運賃, 関税`,
};

export const SCALE_WORDS: Record<number, string> = {
  1e2: 'hundred, hundreds, cientos, centaines, hundert',
  1e3: `1000, 1 000, 000, 000 s, thousand, thousands, thous, thsd, ths, k, 千, mil, miles, milhares, millier, milliers, tsd, tausend, bin, тыс, тысяч, тысячи, тысячах, milhar, nghìn, ngàn, ribu, 천`,
  1e4: '10000, 万, 萬',
  1e5: 'lakh, lakhs, lac, lacs',
  1e6: `million, millions, mn, mln, mio, mill, 百万, millón, millones, milhão, milhões, millionen, milyon, млн, миллионов, миллионах,
    triệu, juta, 백만, 百萬`,
  1e7: 'crore, crores, cr, 千万',
  1e8: '亿, 億, 억',
  1e9: 'billion, billions, bn, mrd, mil millones, miles de millones, bilhões, milliard, milliards, milliarden, 十亿, milyar, млрд, tỷ, miliar, bil, bln, 十億, 십억',
};

/** Currency codes that are also words, and so name no currency in a header. */
export const WORDS_NOT_CURRENCIES =
  'all, top, cup, mad, sos, gel, mop, bob, ron, bam, ban, cop, pen, try, won, dem, esp, fim, mro, std, sit, lak, ang, rol, mtl, mtp, ltl, byr, bel, arm, ars, ara, arp, pei, pes, uss, che, cou, ven';
