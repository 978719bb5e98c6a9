import { Button, Callout } from '@blueprintjs/core';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { CODE_TABLE_KINDS, type CodeTable, type CodeTableKind } from '../../../contract/data/codes/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { failureOf, failureText, type Failure } from '../../client/failure.ts';
import { formatDate } from '../../client/format.ts';
import { useLocale } from '../../client/i18n.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';
import { uploadFile } from '../imports/index.ts';

async function loadFiles(files: File[]): Promise<void> {
  for (const file of files) {
    const { id } = await uploadFile({ file, name: file.name });
    await submitCall('loadCorrelation', { upload: id });
  }
}

function Tables({ kind, loaded }: { kind: CodeTableKind; loaded: CodeTable[] }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const input = useRef<HTMLInputElement>(null);
  const [state, setState] = useState<{ doing?: 'download' | 'load'; failure?: Failure }>({});
  const run = (doing: 'download' | 'load', work: Promise<unknown>): void => {
    setState({ doing });
    work.then(
      () => setState({}),
      (error: unknown) => setState({ failure: failureOf(error) }),
    );
  };
  const title = t(`codes.kinds.${kind}.title`);
  return (
    <li aria-label={title}>
      <div>
        <strong>{title}</strong>{' '}
        {loaded.map(({ revision, origin, loadedAt }) => (
          <span key={revision} className="badge" title={`${origin} · ${formatDate(loadedAt)}`}>
            {t('codes.loaded', { revision })}
          </span>
        ))}
        <p className="muted">{t(`codes.kinds.${kind}.about`)}</p>
        {state.failure && (
          <Callout compact intent="danger" role="alert">
            {failureText(state.failure, locale)}
          </Callout>
        )}
      </div>
      <div className="toolbar">
        {kind === 'links' && (
          <Button
            icon="document-open"
            text={t('codes.load')}
            loading={state.doing === 'load'}
            onClick={() => input.current?.click()}
          />
        )}
        <Button
          icon="cloud-download"
          text={t(loaded.length > 0 ? 'codes.downloadAgain' : 'codes.download')}
          loading={state.doing === 'download'}
          onClick={() => run('download', submitCall('downloadCodeTables', { kind }))}
        />
      </div>
      {kind === 'links' && (
        <input
          ref={input}
          hidden
          multiple
          type="file"
          data-testid="correlation-file"
          onChange={({ target }) => {
            run('load', loadFiles([...(target.files ?? [])]));
            target.value = '';
          }}
        />
      )}
    </li>
  );
}

/** The UN's tables about HS codes, which are not ours to ship. */
export function CodeTables() {
  const { t } = useTranslation();
  return (
    <Panel title={t('codes.title')} footer={t('codes.modelWritten')}>
      <Loaded call={useCall('codeTables', {}, { quiet: true })}>
        {(tables) => (
          <ul className="offer-list">
            {CODE_TABLE_KINDS.map((kind) => (
              <Tables key={kind} kind={kind} loaded={tables.filter((table) => table.kind === kind)} />
            ))}
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}
