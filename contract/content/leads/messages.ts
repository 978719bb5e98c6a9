import type { Translated } from '../../core/messages.ts';

export const leadMessages = {
  timeZoneUnknown: { en: 'Choose a time zone from the list.', zh: '请从列表中选择时区。' },
  timeSkipped: {
    en: 'Clocks in that zone skip this time. Choose another.',
    zh: '该时区因夏令时调整不存在此时间，请另选。',
  },
  demoTimeOutOfRange: { en: 'Choose a time within the next twelve months.', zh: '请选择未来十二个月内的时间。' },
  demoClosed: { en: 'This demo has ended or was canceled. Book a new one.', zh: '该演示已结束或已取消，请重新预约。' },
  demoNotConfirmed: { en: 'This demo is not confirmed.', zh: '该演示尚未确认。' },
  meetingLinkInvalid: { en: 'Enter an address that begins with https://.', zh: '请输入以 https:// 开头的地址。' },
  activityClosed: { en: 'Registration for this activity has expired.', zh: '该活动报名已截止。' },
  activityFull: { en: 'Every place has been taken.', zh: '名额已满。' },
  activityBegun: { en: 'This activity has begun.', zh: '该活动已开始。' },
  activityEntered: { en: 'You have already registered for this activity.', zh: '您已报名该活动。' },
  activityEndsEarly: { en: 'It must end after it starts.', zh: '结束时间必须晚于开始时间。' },
  activityDeadlineLate: { en: 'Registration must close before the activity ends.', zh: '报名必须在活动结束前截止。' },
  activityOverbooked: { en: '{{registered}} people have registered already.', zh: '已有 {{registered}} 人报名。' },
  trialProductRequired: { en: 'Choose a product.', zh: '请选择产品。' },
  trialRegionRequired: { en: 'Choose a country and flow.', zh: '请选择国家和进出口方向。' },
  tooManyFavourites: {
    en: 'You can keep {{limit}} favourites of one kind. Remove some first.',
    zh: '每类最多收藏 {{limit}} 项，请先移除一些。',
  },
} satisfies Record<string, Translated>;
