import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { markedIn, READY_EXTRACTIONS, takesExamples } from '../../../../contract/data/fields/extraction.ts';
import { NOT_STATED } from '../../../../contract/trade/labels.ts';
import { useParam } from '../../../client/filter/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { Loaded } from '../../../ui/Loaded.tsx';
import { GroupTable } from '../GroupTable.tsx';
import { NoRecords } from '../Preview.tsx';
import { Markable } from './Markable.tsx';
import type { Extraction } from './use-extraction.ts';

/** Where a first example is marked. */
export function LargestDescriptions({ extraction }: { extraction: Extraction }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const show = (keys: (string | null)[]) => {
    const text = keys.find((key) => key !== null);
    return text ? <Markable text={text} extraction={extraction} /> : NOT_STATED[locale];
  };
  return (
    <Loaded call={extraction.largest}>
      {({ rows }) =>
        rows.length > 0 ? <GroupTable title={t('fields.extract.largest')} groups={rows} show={show} /> : <NoRecords />
      }
    </Loaded>
  );
}

/** The marks so far, and the ready extractions. The address's `record` is a description to begin with. */
export function Examples({ extraction }: { extraction: Extraction }) {
  const { t } = useTranslation();
  const [record] = useParam('record');
  const { examples, ready, formula, forget, choose } = extraction;
  const texts = [...new Set([...(record ? [record] : []), ...examples.map(({ text }) => text)])];
  return (
    <>
      {takesExamples(ready) ? (
        <>
          <p>{formula ? t('fields.extract.refine') : t('fields.extract.begin')}</p>
          <p className="muted">{t('fields.extract.how')}</p>
        </>
      ) : (
        <p>{t('fields.extract.sizes')}</p>
      )}
      {takesExamples(ready) && texts.length > 0 && (
        <ul className="field-examples" aria-label={t('fields.extract.examples')}>
          {texts.map((text) => {
            const example = examples.find((own) => own.text === text);
            return (
              <li key={text}>
                <Markable text={text} extraction={extraction} />
                {example && (
                  <Button
                    variant="minimal"
                    size="small"
                    icon="cross"
                    aria-label={t('fields.extract.forget', { marked: markedIn(example) })}
                    onClick={() => forget(example)}
                  />
                )}
              </li>
            );
          })}
        </ul>
      )}
      <div className="toolbar" role="group" aria-label={t('fields.extract.orReady')}>
        <span className="muted">{t('fields.extract.orReady')}</span>
        {READY_EXTRACTIONS.map((name) => (
          <Button
            key={name}
            size="small"
            intent={name === ready ? 'primary' : 'none'}
            aria-pressed={name === ready}
            text={t(`fields.extract.ready.${name}`)}
            onClick={() => choose(name === ready ? undefined : name)}
          />
        ))}
      </div>
    </>
  );
}
