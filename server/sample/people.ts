import { monthsLater } from '../../engine/runtime/clock.ts';
import type { Db } from '../db/index.ts';
import { createUser } from '../accounts/auth/index.ts';

export const DATASET = 'Fictional sample';

export const ACCOUNTS = [
  { username: 'admin', role: 'admin' },
  { username: 'buyer', role: 'user' },
  { username: 'newcomer', role: 'user' },
  { username: 'member', role: 'user' },
  { username: 'colleague', role: 'user' },
  { username: 'editor', role: 'editor' },
  { username: 'sales', role: 'sales' },
  { username: 'finance', role: 'finance' },
] as const;
export type SampleUsers = Record<(typeof ACCOUNTS)[number]['username'], number>;

const INDUSTRIES = [
  ['Food and agriculture', '食品与农产品'],
  ['Chemicals', '化工'],
  ['Raw materials', '原材料'],
  ['Machinery and electronics', '机械与电子'],
  ['Consumer goods', '消费品'],
] as const;

const MEMBER_TYPES = [
  {
    name_en: 'Individual member',
    name_zh: '个人会员',
    kind: 'individual',
    price: 98_000,
    downloads: 20,
    benefits_en: "Members' articles",
    benefits_zh: '会员专享文章',
  },
  {
    name_en: 'Institutional member',
    name_zh: '机构会员',
    kind: 'institutional',
    price: 880_000,
    downloads: 200,
    benefits_en: "Members' articles for every colleague",
    benefits_zh: '全体成员可读会员专享文章',
  },
] as const;

async function createEnterprise(db: Db, now: number, users: SampleUsers): Promise<void> {
  const industries = INDUSTRIES.map(([name_en, name_zh], index) => ({ name_en, name_zh, position: index + 1 }));
  const industry = await db.insertInto('industries').values(industries).returning('id').executeTakeFirstOrThrow();
  const enterprise = await db
    .insertInto('enterprises')
    .values({
      name_en: 'Harbour Roasters (fictional)',
      name_zh: '港湾咖啡（虚构）',
      industry_id: industry.id,
      seats: 5,
      email: 'office@sample.example',
      created_at: now,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  const members = [users.member, users.colleague].map((user_id) => ({
    user_id,
    enterprise_id: enterprise.id,
    created_at: now,
  }));
  await db.insertInto('enterprise_members').values(members).execute();
  const types = await db
    .insertInto('member_types')
    .values(MEMBER_TYPES.map((type) => ({ ...type, months: 12, on_sale: 1 })))
    .returningAll()
    .execute();
  const memberships = types
    .filter(({ kind }) => kind === 'institutional')
    .map(({ id, months, downloads }) => ({
      member_type_id: id,
      enterprise_id: enterprise.id,
      valid_from: now,
      valid_until: monthsLater(now, months),
      downloads_left: downloads,
    }));
  await db.insertInto('memberships').values(memberships).execute();
}

async function createCorrespondence(db: Db, created_at: number, users: SampleUsers): Promise<void> {
  const welcome = {
    title_en: 'Welcome to the sample',
    title_zh: '欢迎使用示例工作区',
    content_en:
      'Everyone and everything here is fictional. Switch accounts in the banner to see the platform as a buyer or as staff.',
    content_zh: '这里的人物和数据均为虚构。可在顶部横幅中切换账户，以买家或员工身份体验平台。',
  };
  await db
    .insertInto('messages')
    .values(Object.values(users).map((user_id) => ({ ...welcome, user_id, from_staff: 1, created_at })))
    .execute();
  await db
    .insertInto('feedback')
    .values({
      user_id: users.buyer,
      type: 'idea',
      description: "Could you add Vietnam's coffee exports for 2022?",
      status: 'untreated',
      created_at,
    })
    .execute();
  await db
    .insertInto('left_messages')
    .values({
      full_name: '访客（虚构）',
      email: 'visitor@sample.example',
      content: '请问机构会员可以开具发票吗？',
      locale: 'zh',
      status: 'untreated',
      created_at,
    })
    .execute();
  await db
    .insertInto('departments')
    .values([
      { name_en: 'Sales', name_zh: '销售部', position: 1 },
      { name_en: 'Research', name_zh: '研究部', position: 2 },
    ])
    .execute();
}

/** The sample's fictional customers and staff. None has a password. */
export async function createPeople(db: Db, now: number): Promise<SampleUsers> {
  const users = {} as SampleUsers;
  for (const [index, { username, role }] of ACCOUNTS.entries()) {
    users[username] = await createUser(db, now, {
      username,
      nickname: `${username} (fictional)`,
      email: `${username}@sample.example`,
      email_verified: 1,
      phone_verified: 1,
      // A range that is kept for fiction.
      phone: `+1202555016${index}`,
      roles: role === 'user' ? [] : [role],
    });
  }
  await createEnterprise(db, now, users);
  await createCorrespondence(db, now, users);
  return users;
}
