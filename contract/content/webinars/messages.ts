import type { Translated } from '../../core/messages.ts';

export const webinarMessages = {
  webinarAlreadyBought: { en: 'You have this webinar already.', zh: '您已购买该研讨会。' },
  webinarOrdered: {
    en: 'Your order {{orderNo}} has this webinar already. Pay or cancel it under My orders.',
    zh: '您的订单 {{orderNo}} 已包含该研讨会，请在“我的订单”中支付或取消。',
  },
  replayNotReady: { en: 'The replay is not ready yet.', zh: '回放尚未上线。' },
  videoType: { en: 'The video must be an MP4 or WebM file.', zh: '视频必须是 MP4 或 WebM 文件。' },
  httpsRequired: { en: 'Enter an address that starts with https://.', zh: '请输入以 https:// 开头的地址。' },
  lengthOutOfRange: { en: 'Enter 5 to 1,440 minutes.', zh: '请输入 5 至 1440 分钟。' },
} satisfies Record<string, Translated>;
