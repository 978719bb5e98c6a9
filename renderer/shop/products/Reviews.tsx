import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { productCalls, type ProductDetails } from '../../../contract/shop/products/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { FormDialog, LongField, SelectField, useForm } from '../../ui/form/index.ts';
import { formatDate } from '../../client/format.ts';
import { Panel } from '../../ui/Page.tsx';
import { Pager, usePage } from '../../ui/Pager.tsx';
import { Stars } from './ProductCards.tsx';

function ReviewDialog({ productId, onClose }: { productId: number; onClose: () => void }) {
  const { t } = useTranslation();
  const form = useForm({
    schema: productCalls.reviewProduct.input,
    initial: { rating: '5', content: '' },
    prepare: ({ rating, content }) => ({ productId, rating: Number(rating), content }),
    submit: (input) => submitCall('reviewProduct', input).then(onClose),
  });
  const ratings = [5, 4, 3, 2, 1].map((rating) => ({
    value: String(rating),
    label: t('shop.reviews.stars', { rating }),
  }));
  return (
    <FormDialog title={t('shop.reviews.write')} action={t('service.send')} form={form} onClose={onClose}>
      <SelectField label={t('shop.reviews.rating')} options={ratings} {...form.field('rating')} />
      <LongField label={t('shop.reviews.content')} hint={t('shop.reviews.public')} {...form.field('content')} />
    </FormDialog>
  );
}

export function Reviews({ product: { productId, mayReview } }: { product: ProductDetails }) {
  const { t } = useTranslation();
  const page = usePage(5);
  const { total = 0, rows = [] } = useCall('productReviews', { productId, ...page }).data ?? {};
  const [isWriting, setWriting] = useState(false);
  return (
    <Panel
      title={t('shop.reviews.title')}
      actions={
        mayReview && (
          <Button variant="minimal" icon="edit" text={t('shop.reviews.write')} onClick={() => setWriting(true)} />
        )
      }
    >
      {total === 0 && <p className="review muted">{t('shop.reviews.none')}</p>}
      {rows.map(({ author, rating, content, createTime }, index) => (
        <article key={index} className="review">
          <header className="muted">
            <Stars rating={rating} /> {`${author} · ${formatDate(createTime)}`}
          </header>
          <p className="prose">{content}</p>
        </article>
      ))}
      {total > page.pageSize && <Pager page={page} total={total} />}
      {isWriting && <ReviewDialog productId={productId} onClose={() => setWriting(false)} />}
    </Panel>
  );
}
