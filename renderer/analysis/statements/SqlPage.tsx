import { useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { message, messageText } from '../../../contract/catalogue.ts';
import { desktop } from '../../client/host/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { usePermission, useTypist, useUserInfo } from '../../client/session.ts';
import type { CodeHandle } from '../../ui/code/index.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { useDraft } from './draft.ts';
import { Editor } from './Editor.tsx';
import { Library } from './Library.tsx';
import { Result } from './Result.tsx';
import { useRuns } from './runs.ts';

function Workbench({ typist }: { typist: string }) {
  const [draft, setDraft] = useDraft(typist);
  const runs = useRuns(typist);
  const input = useRef<CodeHandle>(null);
  return (
    <>
      <div className="sql-writing">
        <Editor input={input} draft={draft} onChange={setDraft} runs={runs} />
        <Library
          draft={draft}
          onOpen={(opened) => {
            setDraft(opened);
            input.current?.focus();
          }}
        />
      </div>
      <Result runs={runs} name={draft.name} />
    </>
  );
}

export function SqlPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const [user, typist = '', holdsAll] = [useUserInfo(), useTypist(), usePermission('trade:records:all')];
  const isLocal = desktop !== undefined && desktop.state().workspace?.kind !== 'platform';
  const reason = isLocal ? messageText(message('statementNeedsAllRecords'), locale) : t('statements.elsewhere.advice');
  return (
    <Page title={t('statements.title')} subject={t('statements.subject')}>
      <Loaded call={user}>
        {() =>
          isLocal && holdsAll ? (
            <Workbench key={typist} typist={typist} />
          ) : (
            <EmptyState icon="console" title={t('statements.elsewhere.title')} description={reason}>
              <LinkButton to="/my-database/pivot" text={t('menus.entries.Pivot')} />
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}
