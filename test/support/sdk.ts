import { Bot as SdkBot, BotOptions } from '../../sdk/src';
import { Bot, newAdmin } from './cast';
import { atEnd } from './clean-up';
import { Server } from './server';

/** An SDK bot for this account, with what it reports kept. It stops when the test file ends. */
export function sdkBot(account: Bot, options: BotOptions = {}) {
  const errors: any[] = [];
  const bot = new SdkBot({ url: account.server.url, token: account.token, ...options });
  bot.onError((error, event) => errors.push({ message: (error as Error).message, event }));
  atEnd(() => bot.stop());
  return { bot, errors };
}

/** Ada in a DM with an SDK bot that is not started yet. */
export async function sdkScene(options: BotOptions = {}, server?: Server) {
  const ada = await newAdmin(server);
  const account = await ada.createBot('Helper');
  const dm = await ada.openDm(account);
  /** The bot's messages, oldest first. */
  const said = async (conversationId = dm) =>
    (await ada.messages(conversationId)).filter(({ author }) => author.id === account.id).reverse();
  const texts = async (conversationId = dm) => (await said(conversationId)).map(({ text }) => text);
  return { ada, account, dm, said, texts, ...sdkBot(account, options) };
}

/** Holds a handler until the test opens it. */
export function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  atEnd(open);
  return { open, opened };
}
