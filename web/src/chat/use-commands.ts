import { useState } from 'react';
import { api } from '../api/client';
import { useList } from '../api/hooks';
import type { OfferedCommand } from '../api/types';

const COMMAND_LINE = /^\/([\w-]+)(?:\s+([^]*))?$/;

export const isCommandLine = (text: string): boolean => COMMAND_LINE.test(text);

interface Commands {
  offered: OfferedCommand[];
  /** The last command run, whose answer is awaited or shown. */
  latest: { interactionId: string; botName: string } | null;
  /** Remembers whose command was picked, in case two bots share its name. */
  prefer: (command: OfferedCommand) => void;
  run: (line: string) => Promise<void>;
}

export function useCommands(
  conversationId: string,
  threadId: string | undefined,
  isWanted: boolean,
): Commands {
  const path = `/conversations/${conversationId}/commands`;
  const query = useList<OfferedCommand>(path, { enabled: isWanted });
  const [preferred, prefer] = useState<OfferedCommand | null>(null);
  const [latest, setLatest] = useState<Commands['latest']>(null);

  async function run(line: string): Promise<void> {
    const [, typed = '', text = ''] = COMMAND_LINE.exec(line) ?? [];
    const name = typed.toLowerCase();
    const { data: offered = [] } = await query.refetch({ cancelRefetch: false, throwOnError: true });
    const matches = offered.filter((command) => command.name === name);
    if (matches.length === 0)
      throw new Error(`No bot here has /${name}. To send it as a message, put a space before it.`);
    const command =
      matches.length === 1 ? matches[0] : matches.find(({ botId }) => botId === preferred?.botId);
    if (!command) throw new Error(`Several bots here have /${name}. Type / and pick one from the list.`);

    const { id } = await api.post<{ id: string }>(path, {
      command: name,
      text,
      botId: command.botId,
      parentMessageId: threadId,
    });
    setLatest({ interactionId: id, botName: command.botName });
  }

  return { offered: query.data ?? [], latest, prefer, run };
}
