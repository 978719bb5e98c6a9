import { enrolmentCalls } from './enrolment.ts';
import { signInCalls } from './sign-in.ts';

export * from './fields.ts';
export * from './settings.ts';
export * from './sign-in.ts';
export { enrolmentCalls };

export const authCalls = { ...signInCalls, ...enrolmentCalls };
