export const BOTS_PATH = '/integrations/bots';
export const NEW_BOT_PATH = `${BOTS_PATH}/new`;

export const botPath = (botId: string, tab?: string): string =>
  `${BOTS_PATH}/${botId}${tab ? `/${tab}` : ''}`;

export const chatPath = (conversationId: string, threadId?: string): string =>
  `/chat/${conversationId}${threadId ? `/${threadId}` : ''}`;
