export { accountCodes, handset, mailbox } from './account-codes.ts';
export { peekChallenge, setChallenge, solveChallenge } from './challenges.ts';
export { Courier } from './courier.ts';
export { LOOKUPS } from './enrolment.ts';
export { authFeature } from './feature.ts';
export { checkPassword, hashPassword, setPassword, unlockAccount } from './passwords.ts';
export { phoneNumberOf } from './phone.ts';
export { hashOf, newSecret } from './secrets.ts';
export { admit, closeSession, openSession } from './sessions.ts';
export {
  authenticate,
  createLoginLink,
  endSessions,
  idTokenOf,
  issueToken,
  LOGIN_LINK_MINUTES,
  type IssuedToken,
} from './tokens.ts';
export { newTotpKey, spendTotpCode } from './totp.ts';
export {
  accountReachedAt,
  createUser,
  findAccount,
  freeUserName,
  OWNER,
  readAccount,
  readCaller,
  refuseLosingLastAdmin,
  refuseTaken,
  updateAccount,
  userIdOf,
  type Account,
  type AccountChange,
  type Recipient,
} from './users.ts';
