import type { ReactNode } from 'react';
import { useResource } from '../api/hooks';
import type { Listening } from '../api/types';
import { formatDateTime } from '../lib/format';
import { Badge } from '../ui/badge';
import { Setting } from '../ui/layout';

const LOOK_EVERY_MS = 3000;

export function ListeningSetting({ botId }: { botId: string }): ReactNode {
  const { data } = useResource<Listening>(`/bots/${botId}/listening`, { refetchInterval: LOOK_EVERY_MS });
  const { lastConnectedAt, isListening } = data ?? {};
  const last = lastConnectedAt ? `Last connected ${formatDateTime(lastConnectedAt)}` : 'Never connected';
  return (
    <Setting title="Program" description={data ? last : 'Checking…'}>
      {data && (
        <Badge tone={isListening ? 'success' : 'neutral'}>
          {isListening ? 'Listening' : 'Not listening'}
        </Badge>
      )}
    </Setting>
  );
}
