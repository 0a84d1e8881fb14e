import { api, ApiError } from '../api/client';
import { refresh } from '../api/query-client';
import type { Bot, BotConversation } from '../api/types';
import { t } from '../i18n/translate';

export const LEAVING_MEANS = t(
  'It hears nothing more there, and its working runs and waiting requests there end.',
);

export const conversationsPath = (bot: Bot): string => `/bots/${bot.id}/conversations`;

export const nameOf = ({ name, peer }: BotConversation): string =>
  peer ? t('Direct message with {name}', { name: peer.name }) : `#${name}`;

/** The bot may have left already, as after a lost answer. */
function unlessGone(error: unknown): void {
  if (!(error instanceof ApiError && error.status === 404)) throw error;
}

export async function takeOut(bot: Bot, conversationIds: string[]): Promise<void> {
  const path = conversationsPath(bot);
  try {
    for (const id of conversationIds) await api.delete(`${path}/${id}`).catch(unlessGone);
  } finally {
    await refresh(path);
  }
}
