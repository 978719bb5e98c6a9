import './form.css';

export { CheckField, Field, InputField, LongField, PasswordField, SelectField, type ControlProps } from './fields.tsx';
export { Form, FormDialog } from './Form.tsx';
export { useForm, type Binding, type FormState } from './use-form.ts';
