import { newAdmin } from './cast';
import { Server } from './server';

/** A bot in a channel, with an incoming webhook that posts there. */
export async function alertsChannel(server?: Server) {
  const ada = await newAdmin(server);
  const bot = await ada.createBot('Pager');
  const channel = await ada.createChannel('alerts', [bot]);
  const path = `/bots/${bot.id}/incoming-webhooks`;
  const { id, url } = await ada.post(path, { name: 'Monitoring', conversationId: channel });
  const posted = async () => (await ada.messages(channel)).filter(({ via }) => via === 'webhook');
  return { ada, bot, channel, path, id, url: url as string, posted };
}
