import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { dataRequestCalls, REQUESTED_FLOWS } from '../../../contract/content/leads/index.ts';
import { submitCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink, useAppNavigate } from '../../client/navigation.tsx';
import { Form, InputField, LongField, SelectField, useForm } from '../../ui/form/index.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Page } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { Agreement, ContactFields, filledIn, FormPage, WithContact, type TypedContact } from './parts.tsx';

function RequestForm({ known }: { known: TypedContact }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useAppNavigate();
  const product = useSearchParams()[0].get('product') ?? '';
  const form = useForm({
    schema: dataRequestCalls.requestData.input,
    initial: { product, countries: '', ieType: 'both', period: '', description: '', ...known, agreed: false },
    prepare: (typed) => ({ ...filledIn(typed), locale }),
    submit: (input) => submitCall('requestData', input).then(() => navigate('/collect/submit?sent=1')),
  });
  const flows = Object.entries(REQUESTED_FLOWS).map(([value, label]) => ({ value, label: label[locale] }));
  return (
    <Form form={form} action={t('service.send')}>
      <div className="field-pair">
        <InputField label={t('leads.request.product')} {...form.field('product')} />
        <InputField label={t('leads.request.countries')} {...form.field('countries')} />
      </div>
      <div className="field-pair">
        <SelectField label={t('leads.request.flow')} options={flows} {...form.field('ieType')} />
        <InputField label={t('kit.optional', { name: t('leads.period') })} {...form.field('period')} />
      </div>
      <LongField label={t('kit.optional', { name: t('leads.request.details') })} {...form.field('description')} />
      <ContactFields field={form.field} />
      <Agreement {...form.field('agreed')} />
    </Form>
  );
}

export function DataRequestPage() {
  const { t } = useTranslation();
  return (
    <FormPage
      title={t('leads.request.title')}
      steps={[t('leads.request.step1'), t('leads.request.step2'), t('leads.request.step3')]}
      also={<AppLink to="/eShop">{t('leads.request.listed')}</AppLink>}
    >
      <WithContact>{(known) => <RequestForm known={known} />}</WithContact>
    </FormPage>
  );
}

export function DataRequestSentPage() {
  const { t } = useTranslation();
  const isSent = useSearchParams()[0].has('sent');
  return (
    <div className="lead-page">
      <Page title={t('leads.request.title')}>
        <div className="panel padded lead-done">
          {isSent ? (
            <EmptyState icon="tick" title={t('leads.request.sent')} description={t('leads.request.step3')}>
              <LinkButton to="/eShop" intent="primary" text={t('leads.request.listed')} />
              <LinkButton to="/collect" text={t('leads.request.another')} />
            </EmptyState>
          ) : (
            <EmptyState icon="search-template" title={t('leads.request.start')} description={t('leads.request.step1')}>
              <LinkButton to="/collect" intent="primary" text={t('leads.request.title')} />
            </EmptyState>
          )}
        </div>
      </Page>
    </div>
  );
}
