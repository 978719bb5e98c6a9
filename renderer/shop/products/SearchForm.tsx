import { Button, InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';

interface SearchFormProps {
  initial?: string;
  hint?: string;
  onSearch: (keyword: string) => void;
}

export function SearchForm({ initial = '', hint, onSearch }: SearchFormProps) {
  const { t } = useTranslation();
  const [keyword, setKeyword] = useState(initial);
  return (
    <form
      className="shop-search"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        onSearch(keyword.trim());
      }}
    >
      <InputGroup
        fill
        size="large"
        leftIcon="search"
        maxLength={200}
        aria-label={hint ?? t('shop.searchHint')}
        placeholder={hint ?? t('shop.searchHint')}
        value={keyword}
        onValueChange={setKeyword}
      />
      <Button type="submit" size="large" intent="primary" text={t('kit.search')} />
    </form>
  );
}
