import type { Translated } from '../../core/messages.ts';
import type { IndicatorName } from './questions.ts';

type Explanation = Record<'title' | 'formula' | 'rules' | 'example', Translated>;

/** Shown beside each indicator, and written into its exports. */
export const EXPLANATIONS: Record<IndicatorName, Explanation> = {
  benchmark: {
    title: { en: 'Price benchmark', zh: '价格对标' },
    formula: {
      en: "Σ amount × (the company's price − everyone else's price)",
      zh: 'Σ 数量 ×（本企业单价 − 其他所有企业的单价）',
    },
    rules: {
      en: 'Prices are compared within each month and kind of like goods, on the chosen price basis. Everyone else includes unnamed companies. A month and kind that nobody else traded is left out. Above zero, a buyer overpaid and a seller charged more.',
      zh: '按所选计价单位，在同一月份的同类货物内比较单价。“其他企业”包括未注明名称的企业。当月没有其他企业交易的货物不参与比较。结果大于零表示买家多付、卖家售价更高。',
    },
    example: {
      en: '5 t at 4.10 USD/kg in a month when others paid 4.00 is 500 USD overpaid.',
      zh: '某月以 4.10 美元/千克买入 5 吨，而其他企业为 4.00，则多付 500 美元。',
    },
  },
  change: {
    title: { en: 'Why value changed', zh: '金额变动原因' },
    formula: {
      en: 'Volume effect = Δ amount × mean price. Price effect = Δ price × mean amount.',
      zh: '数量效应 = 数量变动 × 两期平均单价；价格效应 = 单价变动 × 两期平均数量。',
    },
    rules: {
      en: 'Both effects rest on the records that have a price on the chosen basis. The change in all other records is the unpriced effect, so the three add up to the change. A shift towards dearer goods counts as price.',
      zh: '两项效应仅基于在所选计价单位下有单价的记录，其余记录的金额变动为“无单价部分”，三者之和等于总变动。货物结构转向高价品种计入价格效应。',
    },
    example: {
      en: 'From 10 t at 3.00 USD/kg to 14 t at 4.00: volume adds 14,000 USD and price 12,000.',
      zh: '从 10 吨、3.00 美元/千克到 14 吨、4.00 美元/千克：数量效应 14,000 美元，价格效应 12,000 美元。',
    },
  },
  concentration: {
    title: { en: 'Concentration (HHI)', zh: '集中度（HHI）' },
    formula: { en: 'HHI = Σ (share in percent)²', zh: 'HHI = Σ（百分比份额）²' },
    rules: {
      en: 'Shares are of the value that named parties hold; without values, of the weight or quantity. One party alone gives 10,000. Below 1,500 reads as low, and above 2,500 as high.',
      zh: '份额按已注明各方的金额计算；没有金额时按重量或数量。只有一方时为 10,000。低于 1,500 为低集中度，高于 2,500 为高集中度。',
    },
    example: {
      en: 'Shares of 60% and 40% give 3,600 + 1,600 = 5,200.',
      zh: '份额为 60% 和 40% 时，HHI = 3,600 + 1,600 = 5,200。',
    },
  },
  turnover: {
    title: { en: 'Who came and went', zh: '新增与流失' },
    formula: {
      en: 'Kept: in both periods. Lost: only in the first. New: only in the second.',
      zh: '保留：两期均有；流失：仅基期有；新增：仅本期有。',
    },
    rules: {
      en: 'The two periods are of equal length and covered by the data. One that is missing from the first period, but has a record at any time before the second, has returned and is not new.',
      zh: '两个期间长度相同且均有数据覆盖。基期没有记录、但在本期之前任何时间出现过的，算作“回归”而非“新增”。',
    },
    example: {
      en: 'From P and Q to Q and R: R is new, P is lost and Q is kept.',
      zh: '从 P、Q 变为 Q、R：R 为新增，P 为流失，Q 为保留。',
    },
  },
  cagr: {
    title: { en: 'Yearly growth (CAGR)', zh: '年均复合增长率' },
    formula: { en: '(last year ÷ first year) ^ (1 ÷ years between) − 1', zh: '（末年 ÷ 首年）^（1 ÷ 间隔年数）− 1' },
    rules: {
      en: 'Only whole years count. A price that covers under half of the value has no growth rate.',
      zh: '仅使用完整年度。覆盖金额不足一半的单价不计算增长率。',
    },
    example: { en: 'From 50 to 72 in two years is 20% a year.', zh: '两年内从 50 增至 72，年均增长 20%。' },
  },
  seasonality: {
    title: { en: 'Seasonality', zh: '季节性' },
    formula: {
      en: 'Mean, over the years, of a month ÷ the centred 12-month average',
      zh: '各年“当月数值 ÷ 12 个月中心移动平均”的平均值',
    },
    rules: {
      en: 'The average runs from six months before to six after, and the two ends count half. It needs 24 whole months. A month that the data does not cover is a gap, never a zero.',
      zh: '移动平均取前后各 6 个月，两端各计一半。至少需要 24 个完整月份。数据未覆盖的月份视为缺失，而非零。',
    },
    example: {
      en: '1.25 means a quarter above the level of the year around it.',
      zh: '1.25 表示比前后一年的平均水平高 25%。',
    },
  },
  activeContent: {
    title: { en: 'Price per active content', zh: '折百单价' },
    formula: { en: 'Σ value ÷ Σ (amount × percentage)', zh: 'Σ 金额 ÷ Σ（数量 × 含量百分比）' },
    rules: {
      en: 'The percentage is read from the description, which must hold exactly one. A range or a mixture is left out. Check that it means content: "5% broken" rice has one too.',
      zh: '含量取自规格描述，其中必须恰好有一个百分比；区间或混剂不参与计算。请确认该百分比确为含量，例如大米的“碎米率 5%”并非含量。',
    },
    example: {
      en: '200 kg of a 25% formulation for 600 USD is 12 USD for each kg of active content.',
      zh: '200 千克 25% 制剂售价 600 美元，折百单价为 12 美元/千克。',
    },
  },
  mirror: {
    title: { en: 'Mirror comparison', zh: '镜像数据对比' },
    formula: {
      en: "Reported imports ÷ the partner's reported exports − 1",
      zh: '申报进口额 ÷ 贸易伙伴申报的出口额 − 1',
    },
    rules: {
      en: 'It compares the HS headings and months that both countries report, from any dataset that you hold. Imports are usually valued CIF, with freight and insurance, and exports FOB, so imports tend to be some percent higher. Time at sea and re-exports add to the gap.',
      zh: '比较两国均有申报的 HS 品目和月份，数据可来自您持有的任一数据集。进口通常按到岸价（CIF，含运费和保险费）计，出口按离岸价（FOB）计，因此进口额一般略高。在途时间和转口贸易也会造成差异。',
    },
    example: { en: 'Imports of 84 against exports of 80 are a gap of +5%.', zh: '进口 84、对方出口 80，差异为 +5%。' },
  },
  balance: {
    title: { en: 'Trade balance', zh: '贸易差额' },
    formula: { en: 'Exports − imports', zh: '出口额 − 进口额' },
    rules: {
      en: 'It takes the reporters and periods for which you hold both flows, whichever flow the filter names. Imports valued CIF include freight and insurance, which lowers the balance.',
      zh: '仅统计同时持有进口和出口数据的申报国及期间，不受进出口筛选的影响。按到岸价计的进口额含运费和保险费，会使差额偏低。',
    },
    example: { en: 'Exports of 70 and imports of 90 are a deficit of 20.', zh: '出口 70、进口 90，逆差为 20。' },
  },
  candidates: {
    title: { en: 'Company ranking', zh: '企业排名' },
    formula: {
      en: 'Score = 100 × the weighted mean of five marks from 0 to 1',
      zh: '得分 = 100 × 五项评分（0 至 1）的加权平均',
    },
    rules: {
      en: "Volume and partners: the square root of the company's figure over the largest. Price: 0.5 at the price of everyone else, for like goods in the same month, and 1 or 0 when 20% better or worse; a gap counts only for the share of its trade that could be compared. Regularity: the share of covered months with trade. Recency: 1 in the last month, falling to 0 over twelve.",
      zh: '规模与合作方数：该企业数值与最大值之比的平方根。价格：与同月同类货物的其他企业持平为 0.5，优于或劣于 20% 时为 1 或 0；价差仅按可比交易所占份额计入。稳定性：有交易的月份占覆盖月份的比例。近期活跃：最后一个月有交易为 1，12 个月内递减至 0。',
    },
    example: {
      en: 'A seller 10% below the market on all its trade gets 0.75 for price. So does a buyer who pays 10% above it.',
      zh: '全部交易均低于市场价 10% 的卖家，价格评分为 0.75；出价高于市场 10% 的买家同样如此。',
    },
  },
};
