import { z } from 'zod';
import {
  codeSchema,
  codeSentSchema,
  companySchema,
  departmentSchema,
  emailSchema,
  fullNameSchema,
  languageField,
  line,
  passwordSchema,
  PASSWORDS_DIFFER,
  phoneFields,
  secretSchema,
  typedPasswordSchema,
} from '../auth/index.ts';
import { defineCall } from '../../core/call.ts';
import { localeSchema } from '../../core/messages.ts';
import { memberInfoSchema, memberKindSchema, ownEnterpriseSchema } from '../enterprises/index.ts';

export const MAX_AVATAR_BYTES = 2_000_000;
export const API_TOKEN_DAYS = [30, 90, 365] as const;

export const userSchema = z.object({
  userId: z.number(),
  userName: z.string(),
  nickName: z.string(),
  email: z.string().nullable(),
  /** In E.164. */
  phone: z.string().nullable(),
  /** Whether the holder entered a code that was sent there. Only then does it sign in, or reset the password. */
  emailVerified: z.boolean(),
  phoneVerified: z.boolean(),
  companyName: z.string().nullable(),
  department: z.string().nullable(),
  /** The picture's address, or empty. */
  avatar: z.string(),
  /** The language of mail and texts. */
  locale: localeSchema,
  hasPassword: z.boolean(),
  totpEnabled: z.boolean(),
});
export type User = z.infer<typeof userSchema>;

export const userInfoSchema = z.object({
  user: userSchema.extend({
    customerType: z.enum(['ordinary', ...memberKindSchema.options]),
    /** The user's enterprise, if any. */
    customerEnterpriseList: z.array(ownEnterpriseSchema),
  }),
  roles: z.array(z.string()),
  permissions: z.array(z.string()),
  memberInfo: memberInfoSchema.nullable(),
  /** The platform asks staff for an authenticator app, and withholds the caller's permissions until there is one. */
  mustSetUpTotp: z.boolean(),
  downloadsBarred: z.boolean(),
  signedInBySso: z.boolean(),
});
export type UserInfo = z.infer<typeof userInfoSchema>;

export const issuedTokenSchema = z.object({
  id: z.string(),
  kind: z.enum(['device', 'api']),
  label: z.string().nullable(),
  /** The network address that signed in. */
  address: z.string().nullable(),
  createdAt: z.number(),
  lastUsedAt: z.number().nullable(),
  expiresAt: z.number(),
  current: z.boolean(),
});
export type ListedToken = z.infer<typeof issuedTokenSchema>;

const passwordChange = z.object({ oldPassword: typedPasswordSchema, newPassword: passwordSchema });
const own = { access: 'user', output: z.null(), changes: ['session'] } as const;

export const profileCalls = {
  getInfo: defineCall({
    method: 'GET',
    path: '/system/user/getInfo',
    summary: 'The caller, with roles and permissions',
    access: 'user',
    input: z.object({}),
    output: userInfoSchema,
    transport: 'spread',
    reads: ['session'],
  }),
  profile: defineCall({
    method: 'GET',
    path: '/system/user/profile',
    summary: "The caller's profile",
    access: 'user',
    input: z.object({}),
    output: userSchema,
    reads: ['session'],
  }),
  updateProfile: defineCall({
    ...own,
    method: 'PUT',
    path: '/system/user/profile',
    summary: "Changes the given fields of the caller's profile",
    input: z
      .object({
        nickName: fullNameSchema,
        companyName: companySchema,
        department: departmentSchema,
        locale: localeSchema,
      })
      .partial(),
  }),
  sendEmailChangeCode: defineCall({
    method: 'POST',
    path: '/system/user/profile/sendEmailCode',
    summary: "Mails a code to the caller's new address",
    access: 'user',
    input: z.object({ email: emailSchema, ...languageField }),
    output: codeSentSchema,
  }),
  updateEmail: defineCall({
    ...own,
    method: 'POST',
    path: '/system/user/profile/updateEmail',
    summary: "Changes the caller's e-mail address. An account with a password must give it",
    input: z.object({ email: emailSchema, vCode: codeSchema, password: typedPasswordSchema.optional() }),
  }),
  sendPhoneChangeCode: defineCall({
    method: 'POST',
    path: '/system/user/profile/sendPhoneCode',
    summary: "Texts a code to the caller's new number",
    access: 'user',
    input: z.object({ ...phoneFields, ...languageField }),
    output: codeSentSchema,
  }),
  updatePhoneAndCompany: defineCall({
    ...own,
    method: 'POST',
    path: '/system/user/profile/updatePhoneAndCompany',
    summary:
      'Changes phone and company. A new number needs the password, and a code where the platform sends texts. A code also confirms the present one',
    input: z.object({
      ...phoneFields,
      companyName: companySchema.optional(),
      vCode: codeSchema.optional(),
      password: typedPasswordSchema.optional(),
    }),
  }),
  changePassword: defineCall({
    ...own,
    method: 'POST',
    path: '/system/user/profile/changePassword',
    summary: "Changes the caller's password, and revokes every other token",
    input: passwordChange
      .extend({ confirmPassword: z.string() })
      .refine(({ newPassword, confirmPassword }) => newPassword === confirmPassword, PASSWORDS_DIFFER),
  }),
  updatePwd: defineCall({
    ...own,
    method: 'PUT',
    path: '/system/user/profile/updatePwd',
    summary: 'As `changePassword`, without the confirmation',
    input: passwordChange,
  }),
  uploadAvatar: defineCall({
    ...own,
    method: 'POST',
    path: '/system/user/profile/avatar',
    summary: "Sets the caller's picture: a JPEG or PNG of up to 2 MB",
    input: z.object({}),
    transport: 'upload',
  }),
  deleteAvatar: defineCall({
    ...own,
    method: 'DELETE',
    path: '/system/user/profile/avatar',
    summary: "Removes the caller's picture",
    input: z.object({}),
  }),
  avatar: defineCall({
    method: 'GET',
    path: '/system/user/profile/avatar',
    summary: "The caller's picture. `v` changes with it",
    access: 'user',
    input: z.object({ v: z.string().optional() }),
    output: z.unknown(),
    transport: 'media',
  }),
  myTokens: defineCall({
    method: 'GET',
    path: '/system/user/profile/tokens',
    summary: "The caller's signed-in devices and API tokens",
    access: 'user',
    input: z.object({}),
    output: z.array(issuedTokenSchema),
    reads: ['session'],
  }),
  createApiToken: defineCall({
    ...own,
    method: 'POST',
    path: '/system/user/profile/tokens',
    summary: 'Makes an API token, which is shown only now. An account with a password must give it',
    input: z.object({
      name: line(1, 60, 'tokenNameLength'),
      days: z.literal(API_TOKEN_DAYS).default(90),
      password: typedPasswordSchema.optional(),
    }),
    output: z.object({ token: z.string(), expiresAt: z.number() }),
  }),
  revokeMyToken: defineCall({
    ...own,
    method: 'DELETE',
    path: '/system/user/profile/tokens/:id',
    summary: "Signs one of the caller's devices out, or revokes an API token",
    input: z.object({ id: secretSchema }),
  }),
  beginTotp: defineCall({
    method: 'POST',
    path: '/system/user/profile/totp/begin',
    summary: 'Gives a key for an authenticator app. It counts once `enableTotp` has a code made from it',
    access: 'user',
    input: z.object({}),
    output: z.object({ secret: z.string(), uri: z.string() }),
  }),
  enableTotp: defineCall({
    ...own,
    method: 'POST',
    path: '/system/user/profile/totp/enable',
    summary: "Turns two-step sign-in on, and signs the caller's other devices out",
    input: z.object({ code: codeSchema, password: typedPasswordSchema.optional() }),
  }),
  disableTotp: defineCall({
    ...own,
    method: 'POST',
    path: '/system/user/profile/totp/disable',
    summary: 'Turns two-step sign-in off',
    input: z.object({ code: codeSchema }),
  }),
  myData: defineCall({
    method: 'GET',
    path: '/system/user/profile/data',
    summary: 'Everything that is stored about the caller, as a JSON file',
    access: 'user',
    input: z.object({}),
    output: z.unknown(),
    transport: 'media',
  }),
  closeAccount: defineCall({
    ...own,
    method: 'POST',
    path: '/system/user/profile/close',
    summary: "Closes the caller's account for good. It takes the account's user name, and its password if it has one",
    input: z.object({ userName: line(1, 300, 'userNameRequired'), password: typedPasswordSchema.optional() }),
  }),
};
