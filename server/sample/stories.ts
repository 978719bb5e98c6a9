import type { NewsLevel, NewsStatus } from '../../contract/content/news/index.ts';

export const TOPICS = {
  markets: ['Markets and prices', '市场与价格'],
  logistics: ['Ports and freight', '港口与航运'],
  policy: ['Rules and tariffs', '政策与关税'],
} as const;
export const LABELS = { analysis: ['Analysis', '深度分析'], brief: ['In brief', '快讯'] } as const;

interface Story {
  /** Each is a title, a summary, and then the text. A line that starts with # is a heading. */
  en: string[];
  zh: string[];
  /** A story without one is company news. */
  topic?: keyof typeof TOPICS;
  label?: keyof typeof LABELS;
  industry?: string;
  hs?: string;
  level?: NewsLevel;
  status?: NewsStatus;
}

/** All invented, the newest first. A story's place gives its id. */
export const STORIES: Story[] = [
  {
    topic: 'markets',
    label: 'analysis',
    industry: 'Food and agriculture',
    hs: '090111',
    en: [
      "Brazil's coffee exporters sell earlier as roasters rebuild stocks",
      'European buyers are booking washed arabica two months ahead of their usual season.',
      'Roasters that ran their stocks down last winter have returned to the market together. Exporters say that most of the fourth quarter is already sold.',
      '#What to watch',
      'Compare the price per kilogram by destination. A widening gap between Germany and the United States has tended to come before a change in volumes.',
    ],
    zh: [
      '烘焙商集中补库，巴西咖啡出口提前放量',
      '欧洲买家预订水洗阿拉比卡的时间比往年提前了两个月。',
      '去年冬天消化库存的烘焙商同时回到市场。出口商表示，第四季度的大部分货源已经售出。',
      '#值得关注',
      '建议按目的国比较每公斤单价。德国与美国之间的价差扩大，往往是出口量变化的先兆。',
    ],
  },
  {
    topic: 'markets',
    label: 'analysis',
    industry: 'Machinery and electronics',
    hs: '850760',
    level: 'member',
    en: [
      'Who is buying storage batteries now',
      'Large cells for the grid are taking over from vehicle modules, and the buyers are changing with them.',
      'Project developers now order directly from cell makers, in fewer and larger shipments. Distributors keep the market for homes.',
      '#What it means for suppliers',
      'A handful of tenders decide a year. Suppliers without a local service partner are rarely on the short list.',
    ],
    zh: [
      '谁在采购储能电池',
      '电网用大容量电芯正在取代车用模组，买家结构随之改变。',
      '项目开发商开始直接向电芯厂下单，批次更少，单批更大。分销商则守住了户用市场。',
      '#对供应商的影响',
      '少数几次招标就能决定全年业绩。没有本地服务伙伴的供应商很难入围。',
    ],
  },
  {
    topic: 'policy',
    label: 'brief',
    industry: 'Chemicals',
    hs: '380893',
    level: 'user',
    en: [
      'New labelling rule moves glyphosate orders forward',
      'Importers want their herbicide cleared before the rule takes effect.',
      'Formulators report full order books for granules, while liquid grades are little changed. Traders expect a quiet quarter once the deadline has passed.',
    ],
    zh: [
      '标签新规促使草甘膦订单前移',
      '进口商希望在新规生效前完成除草剂清关。',
      '制剂企业的颗粒剂订单已经排满，水剂则变化不大。贸易商预计，期限过后将迎来一个清淡的季度。',
    ],
  },
  {
    topic: 'logistics',
    industry: 'Food and agriculture',
    hs: '120190',
    en: [
      'Soybean cargoes queue as the harvest peaks',
      'Waiting times have doubled, and some shippers are turning to northern ports.',
      'A late harvest has pressed three months of loading into two. Crushers are covering the delay from stocks, and freight rates have so far held steady.',
    ],
    zh: [
      '收获高峰来临，大豆货轮排队待泊',
      '等泊时间翻倍，部分发货人转向北部港口。',
      '收获推迟使三个月的装运量集中到两个月内。压榨企业依靠库存应对延误，运费目前保持平稳。',
    ],
  },
  {
    topic: 'markets',
    label: 'brief',
    industry: 'Chemicals',
    hs: '283691',
    en: [
      'Lithium carbonate finds a floor',
      'Battery grade has traded in a narrow range for six weeks.',
      'Cathode makers are buying only what they use, and producers have stopped offering discounts. The premium over technical grade is at its lowest this year.',
    ],
    zh: [
      '碳酸锂价格企稳',
      '电池级产品已连续六周窄幅波动。',
      '正极材料企业按需采购，生产商不再提供折扣。电池级相对工业级的溢价降至年内最低。',
    ],
  },
  {
    en: [
      'Data packs are here',
      'The lines that analysts buy together now come at one price.',
      'Each pack opens its records for three months, and comes with notes on reading them.',
    ],
    zh: [
      '数据包正式上线',
      '分析师经常一起购买的数据，现在可以打包选购。',
      '每个数据包的记录有效期为三个月，并附有使用说明。',
    ],
  },
  {
    topic: 'logistics',
    industry: 'Consumer goods',
    status: 'pendingQc',
    en: [
      'Shoe makers book air freight for the holidays',
      'Late orders are going by air.',
      'Retailers held back until autumn, and now pay several times the sea rate to fill their shelves.',
    ],
    zh: [
      '制鞋企业为假日季预订空运',
      '迟来的订单改走空运。',
      '零售商观望到秋季才下单，如今为补货支付数倍于海运的运费。',
    ],
  },
  {
    topic: 'policy',
    status: 'draft',
    en: [
      'How to read a tariff change',
      'A guide for buyers.',
      'Start from the six-digit code, and check the date on which the goods were declared.',
    ],
    zh: ['如何解读关税调整', '写给采购人员的指南。', '先从六位编码入手，再核对货物的申报日期。'],
  },
  {
    en: [
      'Price forecasts now show their track record',
      'Every forecast that we publish is kept, and drawn against what happened.',
      'A forecast is worth as much as its past. Each one now comes with a back-test, beside the simple guess that next month will be like the last.',
      '#Where to find it',
      'Open a forecast that you hold, and scroll to its track record. The catalogue gives the mean error before you buy.',
    ],
    zh: [
      '价格预测新增历史表现回顾',
      '每一期已发布的预测都会保留，并与实际价格对照展示。',
      '预测是否可信，要看它过去的表现。现在每项预测都附有回测结果，并与“下月与上月持平”的简单估计作比较。',
      '#在哪里查看',
      '打开已购买的预测，向下滚动即可看到历史表现。购买前也可以在目录中查看平均误差。',
    ],
  },
  {
    en: [
      'Our London desk opens',
      'Customers in Europe can now book a demo in their own working hours.',
      'Two analysts join the team in Shanghai from London. They answer questions about the records, and take requests for data that the shop does not list yet.',
    ],
    zh: [
      '伦敦服务团队正式成立',
      '欧洲客户现在可以在本地工作时间预约产品演示。',
      '两位常驻伦敦的分析师加入了上海团队。他们负责解答数据问题，并受理商城尚未收录的数据需求。',
    ],
  },
  {
    en: [
      'One purchase for the whole team',
      'Members of an enterprise share its data, up to the seats bought.',
      'Choose the number of seats when you order. Colleagues see the same records from their own accounts, so nobody needs to pass a password around.',
    ],
    zh: [
      '一次购买，团队共享',
      '企业成员可在已购席位范围内共享数据。',
      '下单时选择席位数量，同事即可用各自的账户查看相同的记录，无需共用密码。',
    ],
  },
];
