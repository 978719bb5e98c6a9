import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import {
  codeSchema,
  companySchema,
  departmentSchema,
  emailSchema,
  fullNameSchema,
  initialPasswordSchema,
  line,
  passwordSchema,
  PASSWORDS_DIFFER,
  phoneFields,
  phoneSchema,
  secretSchema,
} from './fields.ts';
import { codeSentSchema, languageField, signInSchema } from './sign-in.ts';

const takenSchema = z.object({ taken: z.boolean() });

/** Getting an account, and getting back into one. */
export const enrolmentCalls = {
  findUserByEmail: defineCall({
    method: 'GET',
    path: '/system/user/findUserByEmail',
    summary: 'Whether an e-mail address is taken',
    access: 'public',
    input: z.object({ email: emailSchema }),
    output: takenSchema,
  }),
  findUserByPhone: defineCall({
    method: 'GET',
    path: '/business/user/findUserByPhone',
    summary: 'Whether a phone number is taken',
    access: 'public',
    input: z.object(phoneFields),
    output: takenSchema,
  }),
  sendEmailRegisterCode: defineCall({
    method: 'GET',
    path: '/msg/emailMsg/sendEmailRegisterCode',
    summary: 'Mails the code that registering needs',
    access: 'public',
    input: z.object({ email: emailSchema, ...languageField }),
    output: codeSentSchema,
  }),
  register: defineCall({
    method: 'POST',
    path: '/auth/register',
    summary: 'Creates an account, and signs in to it',
    access: 'public',
    input: z.object({
      fullName: fullNameSchema,
      email: emailSchema,
      ...phoneFields,
      companyName: companySchema,
      department: departmentSchema,
      password: passwordSchema,
      code: codeSchema,
      agreed: z.boolean('mustAgree').refine(Boolean, 'mustAgree'),
      ...languageField,
    }),
    output: signInSchema,
  }),
  sendEmailResetCode: defineCall({
    method: 'GET',
    path: '/msg/emailMsg/sendEmailResetCode',
    summary: 'Mails a code that resets the password, if an account has this address',
    access: 'public',
    input: z.object({ email: emailSchema, ...languageField }),
    output: codeSentSchema,
  }),
  sendPhoneCodeResetPassword: defineCall({
    method: 'GET',
    path: '/business/sendPhoneCodeResetPassword',
    summary: 'Texts a code that resets the password, if an account has this number',
    access: 'public',
    input: z.object({ ...phoneFields, ...languageField }),
    output: codeSentSchema,
  }),
  resetPassword: defineCall({
    method: 'POST',
    path: '/system/user/resetPassword',
    summary: 'Sets a new password with a mailed or texted code, and signs the account out everywhere',
    access: 'public',
    input: z
      .object({
        email: emailSchema.optional(),
        dialCode: phoneFields.dialCode,
        phone: phoneSchema.optional(),
        vCode: codeSchema,
        newPassword: passwordSchema,
        confirmPassword: z.string().optional(),
      })
      .refine(({ email, phone }) => email ?? phone, { path: ['email'], error: 'emailRequired' })
      .refine(({ newPassword, confirmPassword = newPassword }) => newPassword === confirmPassword, PASSWORDS_DIFFER),
    output: z.null(),
  }),
  migrateUserActivate: defineCall({
    method: 'POST',
    path: '/system/user/migrateUserActivate',
    summary: 'Mails an activation link, if this account waits for activation',
    access: 'public',
    input: z.object({ username: line(1, 254, 'userNameRequired'), ...languageField }),
    output: z.null(),
  }),
  getUserByK: defineCall({
    method: 'GET',
    path: '/system/user/getUserByK',
    summary: 'Whose activation link this is',
    access: 'public',
    input: z.object({ k: secretSchema }),
    output: z.object({ nickName: z.string(), email: z.string() }),
  }),
  initPassword: defineCall({
    method: 'POST',
    path: '/system/user/initPassword',
    summary: "Sets an account's first password: with the key of an activation link, or as a caller who has none",
    access: 'public',
    input: z
      .object({ k: secretSchema.optional(), password: initialPasswordSchema, confirmPassword: z.string() })
      .refine(({ password, confirmPassword }) => password === confirmPassword, PASSWORDS_DIFFER),
    output: z.null(),
    changes: ['session'],
  }),
};
