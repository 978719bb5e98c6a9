export const GUESTS = [
  ['Mara Quill (fict.)', 'Harbour Roasters (fictional)', 'en'],
  ['林晓舟（虚构）', '澜岳化工（虚构）', 'zh'],
  ['Tom Alder (fict.)', 'Northfell Cells (fictional)', 'en'],
  ['周砚秋（虚构）', '禾川粮油（虚构）', 'zh'],
  ['Ines Vale (fict.)', 'Valedor Agro (fictional)', 'en'],
  ['陈霁（虚构）', '磐锦新能源（虚构）', 'zh'],
] as const;

export const DEMOS = [
  {
    isBuyers: true,
    days: 6,
    hour: 10,
    status: 'confirmed',
    time_zone: 'Europe/London',
    designation: 'Head of buying',
    description: 'How to check what we pay for green coffee against the rest of the market.',
    remarks: 'Bring a list of your suppliers, and we will look them up together.',
  },
  {
    isBuyers: false,
    days: 9,
    hour: 7,
    status: 'toBeConfirmed',
    time_zone: 'Asia/Shanghai',
    designation: '外贸经理',
    description: '想了解如何按剂型查找草甘膦在南美的买家。',
  },
  {
    isBuyers: false,
    days: 4,
    hour: 15,
    status: 'undetermined',
    time_zone: 'America/New_York',
    designation: 'Supply chain analyst',
    description: 'Exporting a year of battery shipments to Excel.',
    remarks: 'Our analyst is away on that day. Would the week after suit you?',
  },
  {
    isBuyers: false,
    days: 2,
    hour: 2,
    status: 'canceled',
    time_zone: 'Asia/Shanghai',
    designation: '采购总监',
    description: '大豆进口的口岸分布和价格走势。',
  },
  {
    isBuyers: true,
    days: -20,
    hour: 14,
    status: 'ended',
    time_zone: 'Europe/London',
    designation: 'Head of buying',
    description: 'A first look at the views for our team.',
  },
] as const;

export const ACTIVITIES = [
  {
    days: 21,
    hour: 6,
    hours: 3,
    capacity: 60,
    entries: 6,
    title_en: 'Finding buyers in customs data',
    title_zh: '用海关数据寻找海外买家',
    place_en: 'Sample Hall, Shanghai',
    place_zh: '上海 · 示例会议中心',
    description_en:
      'An afternoon for export teams. We start from one HS code, rank its buyers by volume and regularity, and end with a shortlist to call.\nBring a laptop. The workshop is in Chinese, with English slides. This event is fictional.',
    description_zh:
      '面向出口团队的半日工作坊：从一个海关编码出发，按采购量和采购频率为买家排序，最终整理出一份可直接联系的名单。\n请自带电脑。本活动纯属虚构。',
  },
  {
    days: 35,
    hour: 13,
    hours: 1,
    capacity: null,
    entries: 4,
    title_en: 'Open hour with our analysts',
    title_zh: '分析师在线答疑',
    place_en: 'Online',
    place_zh: '线上',
    description_en:
      'Ask anything about the data: why two countries report one trade differently, what a price covers, or how to read a partial month. This event is fictional.',
    description_zh: '欢迎就数据提问：两国申报为何不一致、均价覆盖了哪些记录、不完整的月份该如何解读。本活动纯属虚构。',
  },
  {
    days: 48,
    hour: 8,
    hours: 2,
    capacity: 6,
    entries: 6,
    title_en: "Coffee buyers' breakfast",
    title_zh: '咖啡采购商早餐会',
    place_en: 'Sample Wharf, London',
    place_zh: '伦敦 · 示例码头',
    description_en: 'Six buyers at one table compare the last harvest, origin by origin. This event is fictional.',
    description_zh: '六位采购商围坐一桌，逐个产地回顾上一产季。本活动纯属虚构。',
  },
  {
    days: -30,
    hour: 1,
    hours: 7,
    capacity: 200,
    entries: 5,
    title_en: 'Battery supply chain forum',
    title_zh: '电池产业链论坛',
    place_en: 'Sample Tower, Shenzhen',
    place_zh: '深圳 · 示例大厦',
    description_en: 'A day on lithium carbonate, cells and inverters, from mine to port. This event is fictional.',
    description_zh: '用一天时间梳理碳酸锂、电芯和逆变器从矿山到口岸的贸易链条。本活动纯属虚构。',
  },
] as const;

export const DATA_REQUESTS = [
  {
    product: 'Cocoa beans, 1801',
    countries: "Ghana, Côte d'Ivoire",
    ie_type: 'export',
    period: '2022 to 2025',
    description: 'We need the exporters by name. (Fictional.)',
    status: 'untreated',
  },
  {
    product: '草铵膦',
    countries: '巴西、阿根廷',
    ie_type: 'import',
    period: '最近两年',
    description: '希望能区分原药和制剂。（虚构）',
    status: 'inProgress',
  },
] as const;

export const HELP_TOPICS = [
  {
    title_en: 'From a product to its records',
    title_zh: '从选购产品到查看记录',
    content_en:
      '# Choose\nFind the product in the shop by its name, HS code or CAS number. Pick the country, the flow and the period.\n# Pay\nThe records open as soon as the payment arrives.\n# Explore\nThey are under My Database for three months.',
    content_zh:
      '# 选购\n在商城按名称、海关编码或 CAS 号查找产品，再选择国家、进出口方向和周期。\n# 付款\n款项到账后即可查看记录。\n# 分析\n记录保存在“我的数据库”中，有效期三个月。',
  },
  {
    title_en: 'Reading a price',
    title_zh: '如何理解均价',
    content_en:
      'A price is the total value divided by the total weight, over the records that state both.\nIts coverage is their share of the value. Under 50% the price is marked: treat it as a hint.',
    content_zh:
      '均价等于同时申报了金额和重量的记录的总金额除以总重量。\n覆盖率是这些记录在总金额中的占比。低于 50% 时会被标出，仅供参考。',
  },
  {
    title_en: 'Taking records to Excel',
    title_zh: '将记录导出到 Excel',
    content_en:
      'Set the filter in any view, and export. The file holds exactly what the screen shows.\nAn export uses one download of each purchase that it touches. Fetching it again within a day is free.',
    content_zh:
      '在任意视图中设好筛选条件后导出，文件内容与屏幕所示完全一致。\n每次导出会从涉及的每项已购数据中扣除一次下载；一天内重复获取不再扣除。',
  },
] as const;
