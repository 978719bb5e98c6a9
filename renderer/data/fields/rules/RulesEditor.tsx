import { Button, Callout, InputGroup, MenuItem } from '@blueprintjs/core';
import { useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { AppError } from '../../../../contract/catalogue.ts';
import { csvOfRules, FIELD_LIMITS, rulesOfTable, type Rule } from '../../../../contract/data/fields/index.ts';
import { failureOf, failureText, type Failure } from '../../../client/failure.ts';
import { submitCall, uploadFile } from '../../../client/api/index.ts';
import { formatNumber } from '../../../client/format.ts';
import { host } from '../../../client/host/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { toastFailure } from '../../../client/toast.ts';
import { safeFileName } from '../../../ui/file-name.ts';
import { MenuButton } from '../../../ui/MenuButton.tsx';
import type { EditorProps, Filtering } from '../editing.ts';
import { EditorFrame } from '../EditorFrame.tsx';
import { FileInput } from '../FileInput.tsx';
import { Preview } from '../Preview.tsx';
import { TableDrop } from '../TableDrop.tsx';
import { usePreview } from '../use-preview.ts';
import { isBlank, listed, moved, ruleFor, rulesOf, withIdsOf, type ListedRule } from './rule-list.ts';
import { RuleRow, type Focus } from './RuleRow.tsx';

const PAGE_SIZE = 15;
const LABELS_OFFERED = 200;
const LOADINGS = ['append', 'replace'] as const;

const pageOf = (place: number): number => Math.floor(place / PAGE_SIZE);

function RulePager({ page, total, onPage }: { page: number; total: number; onPage: (page: number) => void }) {
  const { t } = useTranslation();
  if (total <= PAGE_SIZE) return null;
  const last = Math.min(total, (page + 1) * PAGE_SIZE);
  const span = { first: formatNumber(page * PAGE_SIZE + 1), last: formatNumber(last), total: formatNumber(total) };
  return (
    <nav className="pager" aria-label={t('kit.pages')}>
      <span className="muted number">{t('kit.span', span)}</span>
      <Button
        variant="minimal"
        icon="chevron-left"
        title={t('kit.previous')}
        disabled={page === 0}
        onClick={() => onPage(page - 1)}
      />
      <Button
        variant="minimal"
        icon="chevron-right"
        title={t('kit.next')}
        disabled={last === total}
        onClick={() => onPage(page + 1)}
      />
    </nav>
  );
}

export function RulesEditor({ field, describeFilter }: Pick<EditorProps, 'field'> & Pick<Filtering, 'describeFilter'>) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [stored] = useState(() => (field?.definition?.kind === 'rules' ? field.definition.rules : []).map(listed));
  const [rules, setRules] = useState(stored);
  /** The rules that a search found stay listed while they are edited. */
  const [search, setSearch] = useState<{ text: string; keys: Set<number> }>();
  const [wantedPage, setPage] = useState(0);
  const [focus, setFocus] = useState<Focus>();
  const [loadFailure, setLoadFailure] = useState<Failure>();
  const picker = useRef<HTMLInputElement>(null);
  const [loading, setLoading] = useState<(typeof LOADINGS)[number]>('append');

  // A rule that has only its words so far counts already.
  const definition = useMemo(
    () => ({
      kind: 'rules' as const,
      rules: rulesOf(rules).map((rule) => ({ ...rule, label: rule.label.trim() || '?' })),
    }),
    [rules],
  );
  const state = usePreview(definition, field?.name);
  const found = rules.map((rule, place) => ({ rule, place })).filter(({ rule }) => search?.keys.has(rule.key) ?? true);
  const page = Math.min(wantedPage, pageOf(Math.max(0, found.length - 1)));
  const isFull = rules.length >= FIELD_LIMITS.rules;

  function find(text: string): void {
    const matches = ({ words, label }: Rule): boolean =>
      `${words}\n${label}`.toLowerCase().includes(text.toLowerCase());
    setSearch(text ? { text, keys: new Set(rules.filter(matches).map(({ key }) => key)) } : undefined);
    setPage(0);
  }

  function reveal(place: number, wanted?: Focus): void {
    setSearch(undefined);
    setPage(pageOf(place));
    setFocus(wanted);
  }

  function add(rule: Rule, part: Focus['part']): void {
    const added = listed(rule);
    setRules([...rules, added]);
    reveal(rules.length, { key: added.key, part });
  }

  function move(from: number, wanted: number): void {
    const to = Math.min(wanted, rules.length - 1);
    setRules(moved(rules, from, to));
    reveal(to);
  }

  async function load(file: File, how: typeof loading): Promise<void> {
    setLoadFailure(undefined);
    try {
      const loaded = rulesOfTable(await uploadFile('readTable', {}, file));
      const kept = how === 'append' ? rules.length : 0;
      if (kept + loaded.length > FIELD_LIMITS.rules) throw new AppError('tooManyRules');
      const added = (how === 'append' ? loaded : withIdsOf(rules, loaded)).map(listed);
      setRules((now) => (how === 'append' ? [...now, ...added] : added));
      reveal(kept);
    } catch (error) {
      setLoadFailure(failureOf(error));
    }
  }

  function saveTable(): void {
    const url = `data:text/csv;charset=utf-8,${encodeURIComponent(csvOfRules(rulesOf(rules)).toWellFormed())}`;
    host.saveFile(url, `${safeFileName(field?.name ?? t('fields.ways.rules'))}.csv`).catch(toastFailure);
  }

  async function save(name: string): Promise<void> {
    const unlabelled = rules.find((rule) => !isBlank(rule) && !rule.label.trim());
    if (unlabelled) {
      reveal(rules.indexOf(unlabelled), { key: unlabelled.key, part: 'label' });
      throw new AppError('ruleLabelMissing');
    }
    await submitCall('saveField', { name, replaces: field?.name, definition });
  }

  const change = (rule: ListedRule, part: Partial<Rule>): void =>
    setRules(rules.map((own) => (own === rule ? { ...own, ...part } : own)));
  const showMiss = (text: string) => (
    <div className="rule-miss">
      <Button
        variant="minimal"
        size="small"
        intent="primary"
        icon="plus"
        disabled={isFull}
        title={t('fields.rules.start')}
        aria-label={t('common.labelled', { label: t('fields.rules.start'), text })}
        onClick={() => add(ruleFor(text), 'label')}
      />
      {text}
    </div>
  );

  return (
    <EditorFrame
      way="rules"
      name={field?.name ?? ''}
      isChanged={rules !== stored}
      save={save}
      preview={<Preview state={state} showMiss={showMiss} />}
    >
      <TableDrop onFile={(file) => void load(file, 'append')}>
        <p className="muted">{t('fields.rules.explained')}</p>
        <div className="toolbar">
          <Button
            icon="plus"
            text={t('fields.rules.add')}
            disabled={isFull}
            onClick={() => add({ words: '', label: '' }, 'words')}
          />
          <MenuButton icon="th" variant="outlined" text={t('fields.rules.table')}>
            {LOADINGS.map((how) => (
              <MenuItem
                key={how}
                icon="document-open"
                text={t(`fields.rules.load.${how}`)}
                onClick={() => {
                  setLoading(how);
                  picker.current?.click();
                }}
              />
            ))}
            <MenuItem icon="download" text={t('fields.rules.saveTable')} onClick={saveTable} />
          </MenuButton>
          {(rules.length > PAGE_SIZE || search) && (
            <InputGroup
              type="search"
              leftIcon="search"
              aria-label={t('fields.rules.find')}
              placeholder={t('fields.rules.find')}
              value={search?.text ?? ''}
              onValueChange={find}
            />
          )}
          <span className="muted">{t('fields.rules.count', { count: found.length })}</span>
        </div>
        <FileInput ref={picker} onFile={(file) => void load(file, loading)} />
        {loadFailure && (
          <Callout compact role="alert" intent="danger">
            {failureText(loadFailure, locale)}
          </Callout>
        )}
        {rules.length === 0 && <p>{t('fields.rules.none')}</p>}
        {found.length > 0 && (
          <table className="plain-table rule-list" aria-label={t('fields.ways.rules')}>
            <thead>
              <tr>
                <th className="number">#</th>
                <th>{t('fields.rules.words')}</th>
                <th>{t('fields.rules.label')}</th>
                <td />
              </tr>
            </thead>
            <tbody>
              {found.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(({ rule, place }) => (
                <RuleRow
                  key={rule.key}
                  rule={rule}
                  place={place}
                  count={rules.length}
                  focus={focus?.key === rule.key ? focus : undefined}
                  describeFilter={describeFilter}
                  onFocused={() => setFocus(undefined)}
                  onChange={(part) => change(rule, part)}
                  onMove={(to) => move(place, to)}
                  onRemove={() => setRules(rules.toSpliced(place, 1))}
                />
              ))}
            </tbody>
          </table>
        )}
        <RulePager page={page} total={found.length} onPage={setPage} />
        <datalist id="rule-labels">
          {[...new Set(rules.map(({ label }) => label))].slice(-LABELS_OFFERED).map((label) => (
            <option key={label} value={label} />
          ))}
        </datalist>
      </TableDrop>
    </EditorFrame>
  );
}
