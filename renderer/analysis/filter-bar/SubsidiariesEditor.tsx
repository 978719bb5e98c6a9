import { useTranslation } from 'react-i18next';
import { EditorForm } from './EditorForm.tsx';

export function SubsidiariesEditor({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  return (
    <EditorForm
      title={t('filter.subsidiaries.title')}
      apply={(filter) => ({ ...filter, subsidiaries: 'apart' })}
      clear={({ subsidiaries, ...rest }) => rest}
      onDone={onDone}
    >
      <p className="muted filter-rule">{t('filter.subsidiaries.explanation')}</p>
    </EditorForm>
  );
}
