import type { Translated } from '../core/messages.ts';

export const desktopMessages = {
  unexpectedFailure: { en: 'Something went wrong: {{detail}}', zh: '出现问题：{{detail}}' },
  unexpectedAnswer: {
    en: 'The server gave an answer that Portolan does not understand (HTTP {{status}}).',
    zh: '服务器返回了无法识别的响应（HTTP {{status}}）。',
  },
  unreachable: { en: 'Cannot reach {{address}}: {{reason}}', zh: '无法连接 {{address}}：{{reason}}' },
  serverStopped: {
    en: "The workspace's server stopped before it answered, and is being restarted. Try again.",
    zh: '工作区的服务进程在响应前已停止，正在重新启动。请重试。',
  },
  serverKeepsStopping: {
    en: "The workspace's server stops each time it is started. The log file has the details.",
    zh: '工作区的服务进程每次启动后都会停止，详情见日志文件。',
  },
  addressInvalid: {
    en: '"{{address}}" is not a web address. Enter one such as https://trade.example.com.',
    zh: '“{{address}}”不是有效的网址。请输入类似 https://trade.example.com 的地址。',
  },
  addressInsecure: {
    en: '{{address}} is not encrypted. Use https; plain http is only for this computer (127.0.0.1).',
    zh: '{{address}} 未加密。请使用 https；http 仅可用于本机（127.0.0.1）。',
  },
  notAPlatform: {
    en: '{{address}} answers, but it is not a Portolan platform.',
    zh: '{{address}} 有响应，但它不是 Portolan 平台。',
  },
  notAWorkspace: {
    en: '{{path}} holds other files and no workspace. Choose a workspace folder, or an empty one.',
    zh: '{{path}} 中有其他文件且不是工作区。请选择工作区文件夹或空文件夹。',
  },
  workspaceMissing: {
    en: 'The folder {{path}} is gone. If it is on another drive, connect that drive and try again.',
    zh: '文件夹 {{path}} 不存在。如果它位于其他磁盘，请连接该磁盘后重试。',
  },
  workspaceUnknown: {
    en: 'That workspace is not among those on this computer.',
    zh: '此计算机上没有该工作区。',
  },
  workspaceNameTaken: { en: 'There is already a workspace named "{{name}}".', zh: '已存在名为“{{name}}”的工作区。' },
  workspaceInUse: {
    en: "Close this workspace's windows and let its downloads end before you remove it.",
    zh: '请先关闭此工作区的窗口并等待其下载结束，然后再移除。',
  },
  linkInvalid: { en: 'This is not a link to a view of Portolan.', zh: '这不是指向 Portolan 视图的链接。' },
  linkCopied: { en: 'The link is copied.', zh: '链接已复制。' },
  cannotReadPath: { en: 'Cannot read {{path}}: {{reason}}', zh: '无法读取 {{path}}：{{reason}}' },
  notAFile: { en: '{{path}} is a folder. Choose the files in it.', zh: '{{path}} 是文件夹，请选择其中的文件。' },
  downloadMissing: { en: '{{name}} has been moved or deleted.', zh: '{{name}} 已被移动或删除。' },
  downloadSaved: { en: 'Saved {{name}}', zh: '已保存 {{name}}' },
  downloadsSaved: { en: 'Saved {{files}} files', zh: '已保存 {{files}} 个文件' },
  downloadsFailed: {
    en: '{{failed}} of {{files}} files could not be saved. See Downloads.',
    zh: '{{files}} 个文件中有 {{failed}} 个未能保存，请查看“下载”。',
  },
  downloadInterrupted: {
    en: 'Portolan closed before this was saved. Try again to go on from where it stopped.',
    zh: 'Portolan 在保存完成前已关闭。重试即可从中断处继续。',
  },
  downloadDamaged: {
    en: 'The file was damaged on its way: its checksum does not match. Nothing was saved; try again.',
    zh: '文件在传输中损坏，校验和不匹配。未保存任何内容，请重试。',
  },
  targetInUse: {
    en: '{{name}} is open in another program, such as Excel, or is read-only. Close it there and try again, or save under another name.',
    zh: '{{name}} 已在其他程序（如 Excel）中打开，或为只读文件。请关闭后重试，或另存为其他名称。',
  },
  updateReady: {
    en: 'Portolan {{version}} will be installed when you quit.',
    zh: 'Portolan {{version}} 将在您退出时安装。',
  },
} satisfies Record<string, Translated>;
