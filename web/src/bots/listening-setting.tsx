import type { ReactNode } from 'react';
import { useResource } from '../api/hooks';
import type { Listening } from '../api/types';
import { t } from '../i18n/translate';
import { formatDateTime } from '../lib/format';
import { Badge } from '../ui/badge';
import { Setting } from '../ui/layout';

const LOOK_EVERY_MS = 3000;

export function ListeningSetting({ botId }: { botId: string }): ReactNode {
  const { data } = useResource<Listening>(`/bots/${botId}/listening`, { refetchInterval: LOOK_EVERY_MS });
  const { lastConnectedAt, isListening } = data ?? {};
  const last = lastConnectedAt
    ? t('Last connected {time}', { time: formatDateTime(lastConnectedAt) })
    : t('Never connected');
  return (
    <Setting title={t('Program')} description={data ? last : t('Checking…')}>
      {data && (
        <Badge tone={isListening ? 'success' : 'neutral'}>
          {isListening ? t('Listening') : t('Not listening')}
        </Badge>
      )}
    </Setting>
  );
}
