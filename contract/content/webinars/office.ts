import { z } from 'zod';
import {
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
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.webinars.office;

const detail = { detail: true } as const;

const form = {
  nameEn: text(texts.nameEn),
  nameZh: text(texts.nameZh),
  descriptionEn: longText(texts.descriptionEn, detail),
  descriptionZh: longText(texts.descriptionZh, detail),
  speakerEn: optional(text(texts.speakerEn, detail)),
  speakerZh: optional(text(texts.speakerZh, detail)),
  industryId: optional(ref(texts.industryId, { filter: true, detail: true })),
  meetingTime: time(texts.meetingTime, { hint: texts.hints.meetingTime }),
  minutes: checked(
    count(texts.minutes, { initial: 60, detail: true }),
    z.int('lengthOutOfRange').min(5, 'lengthOutOfRange').max(1440, 'lengthOutOfRange'),
  ),
  joinUrl: optional(
    checked(
      text(texts.joinUrl, { detail: true, hint: texts.hints.joinUrl }),
      z.url({ protocol: /^https$/, error: 'httpsRequired' }).max(1000, 'valueTooLong'),
    ),
  ),
  unlockPrice: optional(money(texts.unlockPrice, { detail: true, hint: texts.hints.unlockPrice })),
  ...listingFields,
};

export const webinarResource = defineResource({
  name: 'webinar',
  path: '/business/webinar/admin',
  permission: 'content:webinar',
  title: texts.titles.webinar,
  icon: 'video',
  folder: 'Content',
  id: 'webinarId',
  page: (id) => `/webinar/webinar-detail/${id}`,
  columns: { ...form, status: listingStatus, holders: integer(texts.holders, { live: true }) },
  form,
  can: EVERY_ABILITY,
  changes: ['content'],
  actions: {
    putOnSale: { ...texts.actions.putOnSale, fields: {}, when: ({ status }) => status !== 'onSale' },
    delist: delisting,
  },
});
