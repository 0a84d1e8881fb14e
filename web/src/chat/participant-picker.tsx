import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Contact } from '../api/types';
import { t } from '../i18n/translate';
import { Picker } from '../ui/picker';
import { ErrorNote } from '../ui/states';
import { ParticipantLabel } from './conversation-label';
import { useReachable } from './open-conversation';

interface ParticipantPickerProps {
  exceptIds: string[];
  onPick: (who: Contact) => Promise<void>;
}

export function ParticipantPicker({ exceptIds, onPick }: ParticipantPickerProps): ReactNode {
  const pick = useMutation({ mutationFn: (who: Contact) => onPick(who) });
  const options = useReachable()
    .filter(({ id }) => !exceptIds.includes(id))
    .map((who) => ({
      key: who.id,
      name: `${who.name} ${who.hint ?? ''}`,
      content: <ParticipantLabel who={who} size={22} />,
      onPick: () => pick.mutate(who),
    }));
  return (
    <>
      <Picker label={t('Search people and bots')} options={options} />
      {pick.error && <ErrorNote error={pick.error} />}
    </>
  );
}
