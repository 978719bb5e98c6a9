import { Button, Dialog, DialogBody } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { DEFAULT_HORIZON, horizonSchema } from '../../../contract/analysis/forecasting/index.ts';
import { failureText } from '../../client/failure.ts';
import { useCall, type Input } from '../../client/api/index.ts';
import { useParam } from '../../client/filter/index.ts';
import { formatSpan } from '../../client/format.ts';
import { useLocale } from '../../client/i18n.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { Switcher } from '../../ui/Switcher.tsx';
import type { Subject } from './FigurePanel.tsx';
import { ForecastView } from './ForecastView.tsx';

const HORIZONS = ['3', '6', '12', '18'];

/** "Forecast this", beside a price trend. The open forecast and its horizon live in the address. */
export function ForecastButton({ scope, ...subject }: Subject & { scope: Omit<Input<'forecastTrend'>, 'horizon'> }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [chosen, choose] = useParam('forecast');
  const horizon = horizonSchema.safeParse(Number(chosen)).data;
  const call = useCall('forecastTrend', horizon ? { ...scope, horizon } : null, { quiet: true });
  // The months that it rests on, which may begin before the view's.
  const months = call.data && formatSpan(call.data.history[0]?.month, call.data.history.at(-1)?.month);
  const caption = [subject.caption, months].filter(Boolean).join(' · ');
  return (
    <>
      <Button
        variant="minimal"
        size="small"
        icon="predictive-analysis"
        text={t('forecasts.forecastThis')}
        onClick={() => choose(String(DEFAULT_HORIZON))}
      />
      <Dialog
        isOpen={horizon !== undefined}
        className="forecast-dialog"
        title={[t('forecasts.fan'), caption].filter(Boolean).join(' · ')}
        onClose={() => choose(undefined)}
      >
        <DialogBody>
          {call.failure?.key === 'apiMsg.historyTooShort' ? (
            <EmptyState
              icon="predictive-analysis"
              title={t('forecasts.tooShort')}
              description={failureText(call.failure, locale)}
            />
          ) : (
            <>
              <div className="toolbar">
                <Switcher
                  label={t('forecasts.ahead')}
                  options={HORIZONS}
                  labelOf={(months) => t('forecasts.months', { months })}
                  value={String(horizon)}
                  onChange={choose}
                />
              </div>
              <Loaded call={call}>
                {(forecast) => <ForecastView forecast={forecast} {...subject} caption={caption} />}
              </Loaded>
            </>
          )}
        </DialogBody>
      </Dialog>
    </>
  );
}
