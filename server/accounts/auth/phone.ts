import { AppError } from '../../../contract/catalogue.ts';
import { phones } from '../../on-demand.ts';

/** The number in E.164, so that it is one number however it was typed. */
export function phoneNumberOf({ dialCode, phone }: { dialCode?: string; phone: string }): string {
  const whole = dialCode === undefined || phone.startsWith('+') ? phone : `${dialCode} ${phone}`;
  const parsed = phones().parsePhoneNumberFromString(`+${whole.replace(/^(\+|00)/, '')}`);
  if (!parsed?.isPossible()) throw new AppError('phoneFormat', { field: 'phone' });
  return parsed.number;
}
