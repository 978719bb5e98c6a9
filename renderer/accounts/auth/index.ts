import './auth.css';

export { InitializePasswordPage } from './first-password.tsx';
export { RegisterPage } from './RegisterPage.tsx';
export { ResetPasswordPage } from './ResetPasswordPage.tsx';
export { SetTokenPage } from './SetTokenPage.tsx';
export { SignInPage } from './SignInPage.tsx';
export { SignInSettingsPage } from './SignInSettingsPage.tsx';
export { Terms } from './Terms.tsx';
export { likelyDialCode } from './ways.ts';
export { CodeField, EmailField, PhoneField } from './contact-fields.tsx';
