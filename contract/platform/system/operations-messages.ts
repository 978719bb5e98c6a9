import type { Translated } from '../../core/messages.ts';

export const operationsMessages = {
  simulatorRefused: {
    en: 'The setting PORTOLAN_{{name}} names a simulator or a test mode, where nobody really pays or signs in. Only a sandbox may: pass --sandbox, or set PORTOLAN_SANDBOX=1.',
    zh: '配置项 PORTOLAN_{{name}} 指向模拟器或测试模式，其中的付款和登录均不真实。只有沙盒可以这样配置：请添加 --sandbox，或设置 PORTOLAN_SANDBOX=1。',
  },
  databaseUnreachable: {
    en: 'The database cannot be reached. Try again in a moment.',
    zh: '暂时无法连接数据库，请稍后重试。',
  },
  databaseRefused: {
    en: 'Cannot use the database that PORTOLAN_DATABASE_URL names: {{reason}}',
    zh: '无法使用 PORTOLAN_DATABASE_URL 指定的数据库：{{reason}}',
  },
  databaseElsewhere: {
    en: 'The workspace {{path}} keeps its database on PostgreSQL. Name it in PORTOLAN_DATABASE_URL.',
    zh: '工作区 {{path}} 的数据库位于 PostgreSQL，请通过 PORTOLAN_DATABASE_URL 指定。',
  },
  databaseNotMoved: {
    en: 'The workspace {{path}} is on SQLite, but PORTOLAN_DATABASE_URL is set. Run "portolan move-to-postgres", or unset it.',
    zh: '工作区 {{path}} 使用的是 SQLite，但已设置 PORTOLAN_DATABASE_URL。请运行“portolan move-to-postgres”，或取消该设置。',
  },
  databaseOfAnother: {
    en: 'The folder {{path}} and the database in PORTOLAN_DATABASE_URL belong to different workspaces.',
    zh: '文件夹 {{path}} 与 PORTOLAN_DATABASE_URL 指定的数据库不属于同一个工作区。',
  },
  databaseLost: {
    en: 'The folder {{path}} holds files such as {{file}}, but no database that lists them. Put its database back, or choose another folder.',
    zh: '文件夹 {{path}} 中有 {{file}} 等文件，但没有与之对应的数据库。请放回其数据库，或另选文件夹。',
  },
  databaseNotEmpty: {
    en: 'The database in PORTOLAN_DATABASE_URL is not empty. Create a new one.',
    zh: 'PORTOLAN_DATABASE_URL 指定的数据库不是空的，请新建一个。',
  },
  noWorkspace: { en: 'There is no workspace in {{path}}.', zh: '{{path}} 中没有工作区。' },
  nothingToMove: { en: 'There is no SQLite workspace in {{path}}.', zh: '{{path}} 中没有 SQLite 工作区。' },
  workspaceBusy: {
    en: 'Another program has {{path}} open. Stop it first.',
    zh: '其他程序正在使用 {{path}}，请先将其关闭。',
  },
  queryTooSlow: {
    en: 'This took over {{seconds}} seconds, and was stopped. Narrow the selection, or export it.',
    zh: '查询超过 {{seconds}} 秒，已被中止。请缩小范围，或改为导出。',
  },
  tooManyJobs: {
    en: 'You have {{limit}} jobs waiting. Let some finish first.',
    zh: '您已有 {{limit}} 个任务在等待，请等部分任务完成后再试。',
  },
  fileDamagedInStore: {
    en: 'The stored copy of {{name}} is damaged. Put it back from a backup.',
    zh: '{{name}} 的存储副本已损坏，请从备份中恢复。',
  },
  upgradeWhileInUse: {
    en: 'An older Portolan has {{path}} open. Stop it first: this version must upgrade the workspace, which the older one could then no longer read. Nothing was changed.',
    zh: '旧版本的 Portolan 正在使用 {{path}}，请先将其关闭：当前版本需要升级该工作区，升级后旧版本将无法读取。未做任何更改。',
  },
  restoreUnfinished: {
    en: 'A restore into {{path}} has not finished. If it was stopped, restore the backup again.',
    zh: '向 {{path}} 的恢复尚未完成。如果恢复已中断，请重新恢复该备份。',
  },
  diskFailed: {
    en: 'The disk could not be read or written ({{code}}). It may be full, over its quota, or failing.',
    zh: '无法读写磁盘（{{code}}）。磁盘可能已满、超出配额或出现故障。',
  },
  filesDamaged: {
    en: 'Missing or damaged files ({{count}}): {{files}}',
    zh: '缺失或已损坏的文件（{{count}} 个）：{{files}}',
  },
  notABackup: {
    en: '{{path}} is not a whole backup of Portolan: {{reason}}',
    zh: '{{path}} 不是完整的 Portolan 备份：{{reason}}',
  },
  restoreNeedsEmpty: {
    en: 'A backup is restored only into an empty workspace, and {{path}} holds data. Choose another folder.',
    zh: '备份只能恢复到空的工作区，而 {{path}} 已有数据。请选择其他文件夹。',
  },
  backupBeforeUpgradeFailed: {
    en: 'The workspace was not upgraded, since no backup could be made first: {{reason}}',
    zh: '无法先行备份，因此未升级工作区：{{reason}}',
  },
  onlyLocalWorkspace: {
    en: 'This works on a workspace on this computer. A platform has its own backups.',
    zh: '此操作仅适用于本机工作区，平台有自己的备份。',
  },
  maintenanceStarted: { en: 'Working on it. You can go on meanwhile.', zh: '正在处理，您可以继续工作。' },
  backupDone: { en: 'The backup is in {{path}}.', zh: '备份已保存到 {{path}}。' },
  checkDone: {
    en: 'Every file of this workspace is whole ({{count}} checked).',
    zh: '此工作区的文件均完好（已检查 {{count}} 个）。',
  },
} satisfies Record<string, Translated>;
