import type { Translated } from '../../core/messages.ts';

export const systemMessages = {
  serverError: {
    en: 'The server failed to do this. Its log has the details.',
    zh: '服务器处理失败，详情见服务器日志。',
  },
  invalidInput: { en: 'The request is not valid: {{detail}}', zh: '请求无效：{{detail}}' },
  notFound: { en: 'The resource was not found.', zh: '未找到该资源。' },
  lengthExceeded: { en: 'The request is larger than the server accepts.', zh: '请求内容超出长度限制。' },
  systemBusy: { en: 'The system is busy. Try again in a moment.', zh: '系统繁忙，请稍后再试。' },
  wrongHost: { en: 'This server does not answer to the name {{host}}.', zh: '此服务器不响应主机名 {{host}}。' },
  cannotListen: {
    en: 'Cannot listen on {{host}}, port {{port}}: {{reason}}',
    zh: '无法监听 {{host}} 的 {{port}} 端口：{{reason}}',
  },
  canceled: { en: 'Canceled. Nothing was changed.', zh: '已取消，未做任何更改。' },
  jobInterrupted: {
    en: 'The work stopped because its process ended. Nothing was changed; start it again.',
    zh: '进程已退出，任务中断。未做任何更改，请重新开始。',
  },
  diskFull: { en: 'The disk is full. Free some space and try again.', zh: '磁盘空间已满，请释放空间后重试。' },
  cannotWrite: { en: 'Cannot write {{path}}: {{reason}}', zh: '无法写入 {{path}}：{{reason}}' },
  workspaceTooNew: {
    en: 'This workspace has format {{found}}, and this version of Portolan reads up to format {{supported}}. Update Portolan to open it. Nothing was changed.',
    zh: '此工作区的格式版本为 {{found}}，当前 Portolan 最高支持 {{supported}}。请升级 Portolan 后再打开。未做任何更改。',
  },
  workspaceUnreadable: {
    en: 'Cannot open the workspace {{path}}: {{reason}}',
    zh: '无法打开工作区 {{path}}：{{reason}}',
  },
  workspaceNotEmpty: {
    en: 'The sample needs an empty workspace, and this one already holds data. Choose another folder.',
    zh: '示例数据需要空的工作区，而此工作区已有数据。请选择其他文件夹。',
  },
  sampleIsSeparate: {
    en: 'This is the sample workspace, and its fictional data never mixes with yours. Import into your own workspace.',
    zh: '这是示例工作区，虚构数据不会与您的数据混合。请在您自己的工作区中导入。',
  },
  workspaceChanged: {
    en: 'The workspace changed while this was running. Nothing was stored; try again.',
    zh: '运行期间工作区已发生变化。未保存任何内容，请重试。',
  },
  engineUnreachable: {
    en: 'The query engine cannot be reached ({{reason}}), so no figures are shown. Nothing is lost: try again in a while.',
    zh: '无法连接查询引擎（{{reason}}），因此不显示任何数据。数据没有丢失，请稍后重试。',
  },
  engineMissesRecords: {
    en: 'The query engine sees {{seen}} of the {{records}} records in the data file {{segment}}, so no total is shown. It must read the same folder as the platform.',
    zh: '查询引擎在数据文件 {{segment}} 的 {{records}} 条记录中只读到 {{seen}} 条，因此不显示任何合计。引擎必须与平台读取同一文件夹。',
  },
  segmentUnreadable: {
    en: 'A data file of this workspace is missing or damaged, so no total is shown: {{detail}}',
    zh: '此工作区的数据文件缺失或已损坏，因此不显示任何合计：{{detail}}',
  },
} satisfies Record<string, Translated>;
