import { Button, InputGroup } from '@blueprintjs/core';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { toHttpRequest } from '../../../contract/core/request.ts';
import { systemCalls } from '../../../contract/platform/system/index.ts';
import { failureOf, type Failure } from '../../client/failure.ts';
import { host } from '../../client/host/index.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { toast, toastFailure } from '../../client/toast.ts';
import { schemaText, type Schema } from './schema-text.ts';

interface Body {
  content: Record<string, { schema: Schema }>;
}
interface Operation {
  operationId: string;
  summary: string;
  tags: string[];
  'x-access': string;
  parameters: { name: string; required: boolean; schema: Schema }[];
  requestBody?: Body;
  responses: Record<string, Body>;
}
interface Document {
  servers: { url: string }[];
  paths: Record<string, Record<string, Operation>>;
}
type Entry = Operation & { method: string; path: string };

const ADDRESS = toHttpRequest(systemCalls.openApi, {}).url;

/** The server's own document, which may be of another version than this app. */
function useDocument(): { data: Document | undefined; failure: Failure | undefined; refetch: () => void } {
  const [state, setState] = useState<{ data?: Document; failure?: Failure }>({});
  const isWanted = !state.data && !state.failure;
  useEffect(() => {
    if (!isWanted) return;
    fetch(ADDRESS)
      .then((response) =>
        response.ok ? (response.json() as Promise<Document>) : Promise.reject(new Error(response.statusText)),
      )
      .then(
        (data) => setState({ data }),
        (error: unknown) => setState({ failure: failureOf(error) }),
      );
  }, [isWanted]);
  return { data: state.data, failure: state.failure, refetch: () => setState({}) };
}

const bodyText = (body?: Body): string | undefined => body && schemaText(Object.values(body.content)[0]?.schema);

function Call({ entry }: { entry: Entry }) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  const { method, path, summary, parameters, requestBody, responses } = entry;
  const query = {
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter((one) => one.required).map(({ name }) => name),
  };
  const parts = isOpen
    ? ([
        [t('api.parameters'), parameters.length > 0 && schemaText(query)],
        [t('api.body'), bodyText(requestBody)],
        [t('api.answer'), bodyText(responses[200])],
      ] as const)
    : [];
  return (
    <details className="api-call" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <code>{`${method.toUpperCase()} ${path}`}</code>
        <span className="muted" lang="en">
          {summary}
        </span>
        <span className="badge">{entry['x-access']}</span>
      </summary>
      <div>
        {parts.map(
          ([heading, text]) =>
            text && (
              <section key={heading}>
                <h3>{heading}</h3>
                <pre>{text}</pre>
              </section>
            ),
        )}
      </div>
    </details>
  );
}

/** Our own: Swagger UI (1.8 MB of script) and Redoc (2.3 MB) come without Chinese, and Scalar takes 4.6 MB. */
export function ApiDocsPage() {
  const { t } = useTranslation();
  const call = useDocument();
  const [keyword, setKeyword] = useState('');
  const copy = (): void =>
    void host.copyText(JSON.stringify(call.data, null, 2)).then(() => toast(t('form.copied')), toastFailure);
  const actions = (
    <>
      <InputGroup
        type="search"
        leftIcon="search"
        aria-label={t('kit.search')}
        placeholder={t('kit.search')}
        value={keyword}
        onValueChange={setKeyword}
      />
      <Button icon="duplicate" text={t('api.copy')} disabled={!call.data} onClick={copy} />
    </>
  );
  return (
    <Page title={t('api.title')} actions={actions}>
      <p className="muted">{t('api.explained', { address: ADDRESS })}</p>
      <Loaded call={call}>
        {({ servers, paths }) => {
          const entries = Object.entries(paths)
            .flatMap(([path, methods]) =>
              Object.entries(methods).map(([method, one]) => ({
                ...one,
                method,
                path: (servers[0]?.url ?? '') + path,
              })),
            )
            .filter(({ path, summary }) => `${path} ${summary}`.toLowerCase().includes(keyword.trim().toLowerCase()));
          if (entries.length === 0) return <EmptyState icon="search" title={t('kit.noMatch')} />;
          return [...Map.groupBy(entries, ({ tags }) => tags[0] ?? '')]
            .sort(([a], [b]) => a.localeCompare(b))
            .map(([tag, group]) => (
              <Panel key={tag} title={tag}>
                {group.map((entry) => (
                  <Call key={entry.operationId} entry={entry} />
                ))}
              </Panel>
            ));
        }}
      </Loaded>
    </Page>
  );
}
