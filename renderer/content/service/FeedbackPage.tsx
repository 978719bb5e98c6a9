import { Button, Tag } from '@blueprintjs/core';
import { useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { AppError } from '../../../contract/catalogue.ts';
import {
  FEEDBACK_STATUSES,
  FEEDBACK_TYPES,
  MAX_FEEDBACK_BYTES,
  MAX_FEEDBACK_FILES,
  serviceCalls,
  type OwnFeedback,
} from '../../../contract/content/service/index.ts';
import { submitCall, uploadFile, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { FileButtons } from '../../platform/attachments/index.ts';
import { Field, Form, LongField, SelectField, useForm, type Binding } from '../../ui/form/index.ts';
import { formatDateTime } from '../../client/format.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { Pager, usePage } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { toast } from '../../client/toast.ts';

function FilesField({ value, onValueChange, fault }: Binding<File[]>) {
  const { t } = useTranslation();
  const input = useRef<HTMLInputElement>(null);
  return (
    <Field label={t('service.attachments')} hint={t('service.attachmentRule')} fault={fault}>
      {() => (
        <div className="toolbar">
          <Button icon="paperclip" text={t('service.attach')} onClick={() => input.current?.click()} />
          {value.map((file, index) => (
            <Tag key={index} minimal onRemove={() => onValueChange(value.toSpliced(index, 1))}>
              {file.name}
            </Tag>
          ))}
          <input
            ref={input}
            type="file"
            hidden
            multiple
            onChange={({ target }) => {
              onValueChange([...value, ...(target.files ?? [])]);
              target.value = '';
            }}
          />
        </div>
      )}
    </Field>
  );
}

function NewFeedback() {
  const { t } = useTranslation();
  const locale = useLocale();
  const form = useForm({
    schema: serviceCalls.addFeedback.input,
    initial: { type: 'problem', description: '', files: [] as File[] },
    async submit(input) {
      const { files } = form.values;
      if (files.length > MAX_FEEDBACK_FILES) throw new AppError('tooManyAttachments', { field: 'files' });
      if (files.some(({ size }) => size > MAX_FEEDBACK_BYTES))
        throw new AppError('uploadTooLarge', { megabytes: MAX_FEEDBACK_BYTES / 1e6, field: 'files' });
      const attachments: string[] = [];
      for (const file of files) attachments.push((await uploadFile('uploadFeedbackFile', {}, file)).id);
      toast(t('service.feedbackSent', await submitCall('addFeedback', { ...input, attachments })));
      form.reset();
    },
  });
  const types = Object.entries(FEEDBACK_TYPES).map(([value, label]) => ({ value, label: label[locale] }));
  return (
    <Panel title={t('service.newFeedback')}>
      <Form form={form} action={t('service.send')}>
        <SelectField label={t('service.type')} options={types} {...form.field('type')} />
        <LongField label={t('service.description')} {...form.field('description')} />
        <FilesField {...form.field('files')} />
      </Form>
    </Panel>
  );
}

function Sent({
  feedback: { requirementNo, type, description, attachments, status, remarks, createTime },
}: {
  feedback: OwnFeedback;
}) {
  const locale = useLocale();
  return (
    <article className="feedback">
      <header>
        <h3>{`${requirementNo} · ${FEEDBACK_TYPES[type][locale]}`}</h3>
        <time className="muted">{formatDateTime(createTime)}</time>
        <Tag minimal intent={status === 'processed' ? 'success' : 'none'}>
          {FEEDBACK_STATUSES[status][locale]}
        </Tag>
      </header>
      <p className="prose">{description}</p>
      {attachments.length > 0 && <FileButtons files={attachments} />}
      {remarks && <blockquote className="prose">{remarks}</blockquote>}
    </article>
  );
}

export function FeedbackPage() {
  const { t } = useTranslation();
  const page = usePage(10);
  const list = useCall('myFeedback', page, { quiet: true });
  return (
    <Page title={t('service.feedback')}>
      <div className="feedback-page">
        <NewFeedback />
        <Panel title={t('service.myFeedback')}>
          <Loaded call={list}>
            {({ total, rows }) => (
              <>
                {total === 0 && (
                  <EmptyState icon="chat" title={t('service.noFeedback')} description={t('service.noFeedbackHint')} />
                )}
                {rows.map((feedback) => (
                  <Sent key={feedback.requirementNo} feedback={feedback} />
                ))}
                <Pager page={page} total={total} />
              </>
            )}
          </Loaded>
        </Panel>
      </div>
    </Page>
  );
}
