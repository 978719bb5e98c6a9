import { HTMLSelect, Tag } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { FileReport } from '../../../contract/data/imports/index.ts';
import { ENCODINGS } from './choices.ts';

/** A file that is not Unicode may have been misread. */
export const isEncodingInDoubt = ({ encoding }: FileReport): boolean =>
  encoding !== null && !encoding.startsWith('utf');

interface EncodingProps {
  file: FileReport;
  chosen?: string;
  onChoose?: (encoding: string | undefined) => void;
}

/** Names such a file's encoding, with a few cells by which to judge it. */
export function Encoding({ file, chosen, onChoose }: EncodingProps) {
  const { t } = useTranslation();
  const { encoding, encodingSamples } = file;
  if (!isEncodingInDoubt(file)) return null;
  return (
    <div className="import-encoding toolbar" data-testid="import-encoding">
      <span className="muted">{t('imports.readAs', { encoding })}</span>
      {encodingSamples.map((sample, index) => (
        <Tag key={index} minimal htmlTitle={sample}>
          {sample}
        </Tag>
      ))}
      {onChoose && (
        <>
          <span className="muted">{t('imports.encodingHint')}</span>
          <HTMLSelect
            aria-label={t('imports.encoding')}
            iconName="caret-down"
            value={chosen ?? ''}
            options={[{ value: '', label: t('imports.detect') }, ...ENCODINGS]}
            onChange={(event) => onChoose(event.target.value || undefined)}
          />
        </>
      )}
    </div>
  );
}
