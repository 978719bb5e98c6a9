import type { Translated } from '../../core/messages.ts';

export const rateMessages = {
  rateInverted: {
    en: '{{currency}} {{rate}} in {{month}} looks the wrong way round: the workspace has {{known}} per US dollar in {{knownMonth}}.',
    zh: '{{month}} 的 {{currency}} 汇率 {{rate}} 似乎方向相反：工作区中 {{knownMonth}} 的汇率为每美元兑换 {{known}}。',
  },
  rateLooksInverted: {
    en: '{{currency}} {{rate}} looks like US dollars per {{currency}}. Per US dollar, that is {{inverse}}.',
    zh: '{{currency}} 汇率 {{rate}} 像是每单位 {{currency}} 兑换的美元数，折合每美元兑换 {{inverse}}。',
  },
  rateJumps: {
    en: '{{currency}} {{rate}} in {{month}} is far from the {{known}} of {{knownMonth}}.',
    zh: '{{month}} 的 {{currency}} 汇率 {{rate}} 与 {{knownMonth}} 的 {{known}} 相差悬殊。',
  },
  ratesImplausible: {
    en: 'Nothing was stored, because the rates for {{currencies}} look wrong. Rates are in units per US dollar.',
    zh: '{{currencies}} 的汇率疑似有误，因此未保存任何内容。汇率应为每美元兑换的单位数。',
  },
  rateLoadGone: {
    en: 'There is no such change of rates, or it was undone already.',
    zh: '该汇率变更不存在，或已被撤销。',
  },
} satisfies Record<string, Translated>;
