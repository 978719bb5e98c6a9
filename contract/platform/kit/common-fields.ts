import { integer, optional, text, time } from './fields.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.kit.fields;

/** The two names that most lists begin with. */
export const nameFields = { nameEn: text(texts.nameEn), nameZh: text(texts.nameZh) };
export const position = optional(integer(texts.position, { hint: texts.hints.position }));
export const createTime = time(texts.createTime);
