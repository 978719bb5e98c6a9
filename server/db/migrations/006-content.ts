import { sql } from 'kysely';
import type { Connection } from '../dialects.ts';
import { belongsTo, primary, refersTo, required, startsAtZero } from './columns.ts';
import { inBoth, tablesOn } from './tables.ts';

const LEGAL_PAGES = [
  [
    'term-of-service',
    'Terms of service',
    '服务条款',
    '# Your account\nKeep your password to yourself. You can close your account under Personal information.\n\n# What you buy\nA purchase opens the records that it names for a limited time. The shop shows the price, the term and the number of downloads before you pay.',
    '# 您的账户\n请妥善保管密码。您可以在“个人信息”中注销账户。\n\n# 您购买的内容\n购买后，您可在有效期内使用相应的记录。付款前，商城会显示价格、有效期和下载次数。',
  ],
  [
    'privacy-policy',
    'Privacy policy',
    '隐私政策',
    '# What is stored\nWhat you enter when you register, order or write to us; your purchases, downloads, likes and favourites; and the time, device and network address of your sign-ins. Card numbers go to the payment provider and never reach this platform.\n\n# Your choices\nUnder Personal information you can download a copy of your data and close your account. Orders are kept after that, for the books.',
    '# 保存的信息\n您在注册、下单或留言时填写的内容；您的购买、下载、点赞和收藏记录；以及登录的时间、设备和网络地址。银行卡号直接提交给支付机构，本平台不会获得。\n\n# 您的选择\n您可以在“个人信息”中下载个人数据副本或注销账户。注销后，订单仍会因记账需要而保留。',
  ],
  [
    'cookie-terms-of-use',
    'Cookie policy',
    'Cookie 政策',
    '# What your browser keeps\nCookies keep you signed in and remember your language. Choices such as the theme are kept in the storage of your browser. As it is shipped, this software sets no advertising cookies.',
    '# 浏览器保存的内容\nCookie 用于保持登录状态和记住语言。主题等偏好保存在浏览器的本地存储中。本软件在默认状态下不设置广告 Cookie。',
  ],
  [
    'disclaimer',
    'Disclaimer',
    '免责声明',
    '# About the data\nTrade records come from declarations, which can be late, incomplete or wrong. Figures and articles here are information, not advice. Check them before you rely on them.',
    '# 关于数据\n贸易记录来自申报信息，可能存在延迟、缺失或错误。本平台的数据和文章仅供参考，不构成任何建议，使用前请自行核实。',
  ],
] as const;

const QUESTIONS = [
  [
    'What do I get when I buy data?',
    '购买数据后可以得到什么？',
    'The records of one product, country, flow and period, for three months from delivery. You find them under My Database.',
    '所选产品、国家、进出口方向和周期的记录，自交付之日起三个月内有效，可在“我的数据库”中使用。',
  ],
  [
    'Can I try before I buy?',
    '可以先试用吗？',
    "Each product's page has a preview, and you can apply there for a trial.",
    '每个产品页面都提供预览，也可以在该页面申请试用。',
  ],
  [
    'Who wrote these answers?',
    '这些回答由谁撰写？',
    'They came with the software. The operator of this platform should replace them, under Content in the back office.',
    '这些是软件自带的默认内容。平台运营方应在后台的“内容管理”中予以替换。',
  ],
] as const;

export async function content(connection: Connection): Promise<void> {
  const { db } = connection;
  const { schema } = db;
  const table = tablesOn(connection);

  const steps = [
    table('legal_pages', ['slug', ...inBoth('title', 'content')], ['updated_at']),
    table('questions', inBoth('question', 'answer'), ['position']).addColumn('hidden', 'integer', startsAtZero),

    table('news_topics', inBoth('name'), ['position']),
    table('news_labels', inBoth('name')),
    table(
      'articles',
      [
        ...inBoth('title', 'summary', 'source', 'content'),
        ...['kind', 'level', 'status', 'remarks', 'picture_id', 'search_title', 'search_summary', 'search_body'],
      ],
      ['position', 'release_time', 'update_time'],
    )
      .addColumn('topic_id', 'bigint', refersTo('news_topics.id'))
      .addColumn('label_id', 'bigint', refersTo('news_labels.id'))
      .addColumn('industry_id', 'bigint', refersTo('industries.id'))
      .addColumn('read_count', 'bigint', startsAtZero)
      .addColumn('revision', 'bigint', startsAtZero),
    schema.createIndex('articles_by_release').on('articles').columns(['status', 'release_time']),
    schema
      .createTable('article_products')
      .addColumn('article_id', 'bigint', belongsTo('articles.id'))
      .addColumn('product_id', 'bigint', belongsTo('products.id'))
      .addPrimaryKeyConstraint('article_products_key', ['article_id', 'product_id']),
    schema
      .createTable('article_marks')
      .addColumn('article_id', 'bigint', belongsTo('articles.id'))
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('mark', 'text', required)
      .addColumn('created_at', 'bigint', required)
      .addPrimaryKeyConstraint('article_marks_key', ['article_id', 'mark', 'user_id']),

    table('packs', [...inBoth('name', 'description'), 'picture_id'], ['price', 'member_price', 'position']).addColumn(
      'status',
      'text',
      (column) => column.notNull().defaultTo('draft'),
    ),
    table('pack_lines', ['region_id', 'ie_type', 'freq_type'], ['year', 'part'])
      .addColumn('pack_id', 'bigint', belongsTo('packs.id'))
      .addColumn('product_id', 'bigint', refersTo('products.id')),
    schema
      .createTable('pack_files')
      .addColumn('id', 'text', primary)
      .addColumn('pack_id', 'bigint', belongsTo('packs.id'))
      .addColumn('name', 'text', required)
      .addColumn('bytes', 'bigint', required)
      .addColumn('base64', 'text', required),
  ];
  for (const step of steps) await step.execute();

  for (const page of LEGAL_PAGES)
    await sql`insert into legal_pages (slug, title_en, title_zh, content_en, content_zh) values (${sql.join(page)})`.execute(
      db,
    );
  for (const [index, question] of QUESTIONS.entries())
    await sql`insert into questions (question_en, question_zh, answer_en, answer_zh, position) values (${sql.join(question)}, ${index + 1})`.execute(
      db,
    );
}
