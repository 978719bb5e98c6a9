import { useTranslation } from 'react-i18next';
import type { UserInfo } from '../../../contract/accounts/profile/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { formatDate } from '../../client/format.ts';
import { Panel } from '../../ui/Page.tsx';
import { Row } from './parts.tsx';

export function MembershipPanel({ info: { memberInfo, user } }: { info: UserInfo }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [enterprise] = user.customerEnterpriseList;
  const colleagues = useCall('myColleagues', enterprise ? {} : null).data ?? [];
  const benefits = memberInfo && [
    t('profile.member.prices'),
    t('profile.member.downloads', { count: memberInfo.downloadsLeft }),
    ...memberInfo.benefits[locale].split('\n').filter(Boolean),
  ];
  return (
    <Panel title={t('profile.member.title')}>
      <Row
        label={memberInfo?.name[locale] ?? t('profile.member.none')}
        value={benefits?.join(' · ') ?? t('profile.member.noneHint')}
      >
        {memberInfo && (
          <span className="badge">{t('profile.member.until', { date: formatDate(memberInfo.validUntil) })}</span>
        )}
      </Row>
      {enterprise && (
        <Row label={enterprise.name[locale]} value={colleagues.map(({ nickName }) => nickName).join(', ')}>
          <span className="badge">
            {t('profile.member.seats', { taken: colleagues.length, seats: enterprise.seats })}
          </span>
        </Row>
      )}
    </Panel>
  );
}
