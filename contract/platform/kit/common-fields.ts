import { both, integer, optional, text, time } from './fields.ts';

/** The two names that most lists begin with. */
export const nameFields = {
  nameEn: text(both('English name', '英文名称')),
  nameZh: text(both('Chinese name', '中文名称')),
};
export const position = optional(
  integer(both('Order', '排序'), { hint: both('Lower comes first.', '数字越小越靠前。') }),
);
export const createTime = time(both('Created', '创建时间'));
