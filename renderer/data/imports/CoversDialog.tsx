import { Button, Callout, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ImportEntry } from '../../../contract/data/imports/index.ts';
import { monthSpan } from '../../../contract/trade/periods.ts';
import { monthSchema } from '../../../contract/trade/query.ts';
import { failureText } from '../../client/failure.ts';
import { useAction } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { TextField } from '../../ui/TextField.tsx';

const ENDS = ['from', 'to'] as const;
const MONTH_FORMAT = 'YYYY-MM';

/** Lets the user say which months an import speaks for, so that a month without rows reads as zero and not as a gap. */
export function CoversDialog({ entry, onClose }: { entry: ImportEntry; onClose: () => void }) {
  const { t } = useTranslation();
  const setCovers = useAction('setImportCovers', { quiet: true });
  const locale = useLocale();
  const [range, setRange] = useState(
    entry.covers ?? { from: entry.from ? monthSpan(entry.from).from : '', to: entry.to ? monthSpan(entry.to).to : '' },
  );
  const [wasSubmitted, setSubmitted] = useState(false);
  const faultOf = (end: 'from' | 'to'): string | undefined => {
    if (!monthSchema.safeParse(range[end]).success) return t('rates.invalidMonth');
    return end === 'to' && range.to < range.from ? t('imports.covers.reversed') : undefined;
  };
  const save = async (covers: ImportEntry['covers']): Promise<void> => {
    if ((await setCovers.run({ id: entry.id, covers })) !== undefined) onClose();
  };
  return (
    <Dialog isOpen title={t('imports.covers.title', { id: entry.id })} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          setSubmitted(true);
          if (!faultOf('from') && !faultOf('to')) void save(range);
        }}
      >
        <DialogBody>
          <p>{t('imports.covers.hint')}</p>
          <div className="form-row">
            {ENDS.map((end) => (
              <TextField
                key={end}
                label={t(`imports.covers.${end}`)}
                fault={wasSubmitted ? faultOf(end) : undefined}
                placeholder={MONTH_FORMAT}
                value={range[end]}
                onValueChange={(text) => setRange({ ...range, [end]: text.trim() })}
              />
            ))}
          </div>
          {setCovers.failure && (
            <Callout compact role="alert" intent="danger">
              {failureText(setCovers.failure, locale)}
            </Callout>
          )}
        </DialogBody>
        <DialogFooter
          actions={
            <>
              <Button text={t('common.cancel')} onClick={onClose} />
              <Button type="submit" intent="primary" text={t('common.save')} loading={setCovers.isRunning} />
            </>
          }
        >
          {entry.covers && (
            <Button variant="minimal" text={t('imports.covers.reset')} onClick={() => void save(null)} />
          )}
        </DialogFooter>
      </form>
    </Dialog>
  );
}
