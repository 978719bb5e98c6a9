import type { CallName } from '../../../contract/calls.ts';
import { messageText, type AppError } from '../../../contract/catalogue.ts';
import type { Translated } from '../../../contract/core/messages.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import type { Attempt, Deed } from '../../http/index.ts';

/** Staff calls that belong to no list. Any other goes by its summary. */
const ACTIONS: Record<string, Translated | undefined> = {
  saveSignInSettings: both('Sign-in settings: Save', '登录设置: 保存'),
  savePlaceholders: both('Placeholder names: Save', '占位名称: 保存'),
  previewImport: both('Imports: Preview', '导入: 预览'),
  startImport: both('Imports: Import', '导入: 执行导入'),
  undoImport: both('Imports: Undo', '导入: 撤销'),
  setImportCovers: both('Imports: Correct the months', '导入: 更正月份'),
  setAsideFile: both('Imports: Export the rows set aside', '导入: 导出未入库的行'),
  saveRates: both('Exchange rates: Save', '汇率: 保存'),
  deleteRates: both('Exchange rates: Delete', '汇率: 删除'),
  undoRates: both('Exchange rates: Undo a change', '汇率: 撤销变更'),
  loadRates: both('Exchange rates: Load a file', '汇率: 载入文件'),
  findNames: both('Company names: Look for alike names', '公司名称: 查找相似名称'),
  dismissNames: both('Company names: Set suggestions aside', '公司名称: 忽略建议'),
  mergeNames: both('Company names: Merge', '公司名称: 合并'),
  acceptSureNames: both('Company names: Accept the sure suggestions', '公司名称: 接受确定的建议'),
  undoMerges: both('Company names: Undo a merge', '公司名称: 撤销合并'),
  saveNews: both('Articles: Save', '文章: 保存'),
  uploadPicture: both('Pictures: Upload', '图片: 上传'),
  uploadPackFile: both('Data packs: Add a file', '数据包: 添加文件'),
  removePackFile: both('Data packs: Delete a file', '数据包: 删除文件'),
  uploadWebinarFile: both('Webinars: Add a file', '研讨会: 添加文件'),
  removeWebinarFile: both('Webinars: Delete a file', '研讨会: 删除文件'),
} satisfies Partial<Record<CallName, Translated>>;

const SECRET = /password|secret|token$/i;
const MAX_DEPTH = 4;

/** The input without its secrets, and no deeper than anyone reads. */
export function recorded(value: unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth === MAX_DEPTH) return '…';
  if (Array.isArray(value)) return value.map((item) => recorded(item, depth + 1));
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [name, SECRET.test(name) && part ? '…' : recorded(part, depth + 1)]),
  );
}

function plainWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(plainWords).join('; ');
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.entries(value)
    .map(([name, part]) => [name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`), plainWords(part ?? '')])
    .flatMap(([name, words]) => (words ? `${name}: ${words}` : []))
    .join(', ');
}

export async function deedOf({ name, call, input, describe }: Attempt): Promise<Deed> {
  const words = plainWords(recorded(input));
  return {
    action: ACTIONS[name] ?? both(call.summary, call.summary),
    target: both('', ''),
    details: both(words, words),
    ...(await describe?.({ ...(input as object) })),
  };
}

export const DONE = both('Done', '已完成');
export const FAILED = both('Failed', '失败');
export const refusedWith = (error: AppError): Translated =>
  both(`Refused: ${messageText(error, 'en')}`, `已拒绝：${messageText(error, 'zh')}`);
