import { useState } from 'react';
import { useList } from '../../api/hooks';
import type { OfferedCommand } from '../../api/types';
import { t } from '../../i18n/translate';
import { folded } from '../../lib/format';
import { idOfPlace, type Place } from '../outbox/drafts';
import { askBot } from './requests';

const COMMAND_LINE = /^\/([\p{L}\p{M}\p{N}_-]+)(?:\s+([^]*))?$/u;

export const isCommandLine = (text: string): boolean => COMMAND_LINE.test(text);

interface Commands {
  offered: OfferedCommand[];
  /** Remembers whose command was picked, in case two bots share its name. */
  prefer: (command: OfferedCommand) => void;
  run: (line: string) => Promise<void>;
}

export function useCommands(place: Place, isWanted: boolean): Commands {
  const path = `/conversations/${place.conversationId}/commands`;
  const query = useList<OfferedCommand>(path, { enabled: isWanted });
  const [preferred, prefer] = useState<OfferedCommand | null>(null);

  async function run(line: string): Promise<void> {
    const [, typed = '', text = ''] = COMMAND_LINE.exec(line) ?? [];
    const name = folded(typed);
    const { data: offered = [] } = await query.refetch({ cancelRefetch: false, throwOnError: true });
    const matches = offered.filter((command) => command.name === name);
    if (matches.length === 0)
      throw new Error(
        t('No bot here has /{name}. To send it as a message, put a space before it.', { name }),
      );
    const command =
      matches.length === 1 ? matches[0] : matches.find(({ botId }) => botId === preferred?.botId);
    if (!command)
      throw new Error(t('Several bots here have /{name}. Type / and pick one from the list.', { name }));

    const body = { command: name, text, botId: command.botId, parentMessageId: place.threadId };
    await askBot(path, body, { placeId: idOfPlace(place), botName: command.botName });
  }

  return { offered: query.data ?? [], prefer, run };
}
