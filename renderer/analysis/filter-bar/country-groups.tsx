import { Button, InputGroup, Tag } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { OwnGroup } from '../../../contract/data/countries/index.ts';
import { countryName } from '../../../contract/trade/labels.ts';
import { callServer, submitCall, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { toast } from '../../client/toast.ts';
import { Confirm } from '../../ui/Confirm.tsx';

/** Keeps the ticked countries under a name, for the fields that filter by group. */
export function SaveGroup({ countries }: { countries: string[] }) {
  const { t } = useTranslation();
  const [name, setName] = useState('');
  const groups = useCall('countryGroups', countries.length > 1 ? {} : null, { quiet: true }).data;
  if (countries.length < 2) return null;
  const isTaken = groups?.some((group) => group.name.toLowerCase() === name.trim().toLowerCase());
  const save = (): void =>
    void callServer('saveCountryGroup', { name, countries }).then(
      () => {
        toast(t('countries.saved', { name: name.trim() }));
        setName('');
      },
      () => undefined,
    );
  return (
    <InputGroup
      size="small"
      aria-label={t('countries.name')}
      placeholder={t('countries.name')}
      maxLength={60}
      value={name}
      onValueChange={setName}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
        event.preventDefault();
        if (name.trim()) save();
      }}
      rightElement={
        <Button
          variant="minimal"
          intent="primary"
          text={isTaken ? t('countries.replace') : t('common.save')}
          disabled={!name.trim()}
          onClick={save}
        />
      }
    />
  );
}

/** The user's own groups, each with its members, to delete one. */
export function OwnGroups() {
  const { t } = useTranslation();
  const locale = useLocale();
  const [doomed, setDoomed] = useState<OwnGroup>();
  const groups = useCall('countryGroups', {}, { quiet: true }).data ?? [];
  const membersOf = ({ countries }: OwnGroup): string =>
    countries.map((key) => countryName(key, locale)).join(t('common.listSeparator'));
  return (
    <div className="own-groups">
      <p className="muted filter-rule">{t('countries.howToMake')}</p>
      {groups.map((group) => (
        <Tag key={group.id} minimal htmlTitle={membersOf(group)} onRemove={() => setDoomed(group)}>
          {group.name}
        </Tag>
      ))}
      {doomed && (
        <Confirm
          title={t('common.delete')}
          explanation={t('countries.confirmDelete', { name: doomed.name, members: membersOf(doomed) })}
          run={() => submitCall('deleteCountryGroup', { id: doomed.id })}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </div>
  );
}
