import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFilterEdit, type FilterEdit } from '../../client/filter/index.ts';

interface EditorFormProps {
  title: string;
  /** What is wrong with the input. It cannot be applied until that is mended. */
  problem?: string;
  apply: FilterEdit;
  clear: FilterEdit;
  onDone: () => void;
  children: ReactNode;
}

export function EditorForm({ title, problem, apply, clear, onDone, children }: EditorFormProps) {
  const { t } = useTranslation();
  const editFilter = useFilterEdit();
  const finish = (edit: FilterEdit): void => {
    editFilter(edit);
    onDone();
  };
  return (
    <form
      className="filter-editor"
      aria-label={title}
      onSubmit={(event) => {
        event.preventDefault();
        if (!problem) finish(apply);
      }}
    >
      <h3>{title}</h3>
      {children}
      {problem && (
        <p className="form-problem" role="alert">
          {problem}
        </p>
      )}
      <footer>
        <Button variant="minimal" text={t('filter.clear')} onClick={() => finish(clear)} />
        <Button type="submit" intent="primary" text={t('common.apply')} disabled={Boolean(problem)} />
      </footer>
    </form>
  );
}
