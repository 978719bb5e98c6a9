import { z } from 'zod';
import {
  both,
  checked,
  count,
  defineResource,
  EVERY_ABILITY,
  integer,
  longText,
  money,
  optional,
  ref,
  text,
  time,
} from '../../platform/kit/index.ts';
import { delisting, listingFields, listingStatus } from '../../shop/products/listing.ts';

const detail = { detail: true } as const;

const form = {
  nameEn: text(both('English title', '英文标题')),
  nameZh: text(both('Chinese title', '中文标题')),
  descriptionEn: longText(both('English description', '英文简介'), detail),
  descriptionZh: longText(both('Chinese description', '中文简介'), detail),
  speakerEn: optional(text(both('Speaker, in English', '主讲人（英文）'), detail)),
  speakerZh: optional(text(both('Speaker, in Chinese', '主讲人（中文）'), detail)),
  industryId: optional(ref(both('Industry', '行业'), { filter: true, detail: true })),
  meetingTime: time(both('Start', '开始时间'), { hint: both('In your own time zone.', '按您所在的时区填写。') }),
  minutes: checked(
    count(both('Minutes', '时长（分钟）'), { initial: 60, detail: true }),
    z.int('lengthOutOfRange').min(5, 'lengthOutOfRange').max(1440, 'lengthOutOfRange'),
  ),
  joinUrl: optional(
    checked(
      text(both('Address of the meeting', '会议地址'), {
        detail: true,
        hint: both('Only those who hold a seat see it.', '仅已购买的用户可见。'),
      }),
      z.url({ protocol: /^https$/, error: 'httpsRequired' }).max(1000, 'valueTooLong'),
    ),
  ),
  unlockPrice: optional(
    money(both('Price of the replay', '回放解锁价'), {
      detail: true,
      hint: both('Asked after the end. Empty keeps the price.', '结束后适用。留空则沿用原价。'),
    }),
  ),
  ...listingFields,
};

export const webinarResource = defineResource({
  name: 'webinar',
  path: '/business/webinar/admin',
  permission: 'content:webinar',
  title: both('Webinars', '研讨会'),
  icon: 'video',
  folder: 'Content',
  id: 'webinarId',
  page: (id) => `/webinar/webinar-detail/${id}`,
  columns: { ...form, status: listingStatus, holders: integer(both('Seats sold', '已售'), { live: true }) },
  form,
  can: EVERY_ABILITY,
  changes: ['content'],
  actions: {
    putOnSale: {
      label: both('Put on sale', '上架'),
      explanation: both(
        'Lists the webinar. Add its video and files on its page.',
        '上架该研讨会。视频和附件请在其页面中添加。',
      ),
      fields: {},
      when: ({ status }) => status !== 'onSale',
    },
    delist: delisting,
  },
});
