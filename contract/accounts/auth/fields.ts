import { z } from 'zod';

// A rule's message is a code of the catalogue, so that forms and the server refuse in the same words.

export const MIN_PASSWORD = 6;
const MAX_PASSWORD = 128;
const MAX_INITIAL_PASSWORD = 20;
const MAX_PHONE_DIGITS = 18;

const CONTROL_CHARACTERS = /\p{Cc}/u;

/** One line of text, counted in characters as people see them rather than in UTF-16 units. */
export function line(min: number, max: number, fault: string): z.ZodString {
  return z
    .string(fault)
    .trim()
    .refine((text) => {
      const { length } = Array.from(text);
      return length >= min && length <= max && !CONTROL_CHARACTERS.test(text);
    }, fault);
}

export const fullNameSchema = line(2, 20, 'fullNameLength');
export const companySchema = line(2, 120, 'companyLength');
export const departmentSchema = line(2, 120, 'departmentLength');
export const userNameSchema = line(2, 64, 'userNameLength');

export const emailSchema = z
  .string('emailRequired')
  .trim()
  .toLowerCase()
  .min(1, 'emailRequired')
  .max(254, 'emailFormat')
  .regex(/^[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d-]+(\.[a-z\d-]+)+$/, 'emailFormat');

export const dialCodeSchema = z
  .string('dialCodeFormat')
  .trim()
  .regex(/^(\+|00)?\d{1,3}$/, 'dialCodeFormat');

export const phoneSchema = z
  .string('phoneRequired')
  .trim()
  .min(1, 'phoneRequired')
  .max(40, 'phoneFormat')
  .regex(/^\+?[\d ().-]+$/, 'phoneFormat')
  .refine((phone) => phone.replace(/\D/g, '').length <= MAX_PHONE_DIGITS, 'phoneFormat');

/** A number needs its dial code, beside it or at its start. */
export const phoneFields = { dialCode: dialCodeSchema.optional(), phone: phoneSchema };

export const typedPasswordSchema = z
  .string('passwordRequired')
  .min(1, 'passwordRequired')
  .max(MAX_PASSWORD, 'passwordTooLong');
export const passwordSchema = z
  .string('passwordTooShort')
  .min(MIN_PASSWORD, 'passwordTooShort')
  .max(MAX_PASSWORD, 'passwordTooLong');
export const initialPasswordSchema = z
  .string('initialPasswordLength')
  .min(MIN_PASSWORD, 'initialPasswordLength')
  .max(MAX_INITIAL_PASSWORD, 'initialPasswordLength');

export const codeSchema = z
  .string('codeRequired')
  // Authenticator apps show "123 456", and Chinese keyboards may type full-width digits.
  .overwrite((code) => code.normalize('NFKC').replace(/\s/g, ''))
  .min(1, 'codeRequired')
  .regex(/^\d{6}$/, 'codeFormat');

/** A random key of ours that the client hands back. */
export const secretSchema = z.string().regex(/^[\w-]{1,200}$/);

export const PASSWORDS_DIFFER = { path: ['confirmPassword'], error: 'passwordsDiffer' };
