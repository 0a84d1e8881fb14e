// Asks before it refunds an order, and never refunds twice, even if it is killed halfway.
// It moves no money: replace `refund` with your own.
import { Bot } from 'botyard-sdk';

async function refund(order) {
  console.log(`Refunding order ${order}`);
}

const bot = new Bot();

bot.onMessage(({ text }, chat) => {
  const [, order] = /\border (\d{1,20})\b/i.exec(text) ?? [];
  if (!order) return chat.reply('Name an order, as in `Refund order 1042`.');
  return chat.run(async (run) => {
    const approval = await run.askApproval({ title: `Refund order ${order}?` });
    const { status } = await run.useApproval(approval, () => refund(order));
    if (status === 'done') return `Order ${order} is refunded.`;
    if (status === 'unknown') return `I was interrupted. Please check whether order ${order} was refunded.`;
    return `Order ${order} is not refunded: the request was ${status}.`;
  });
});

console.log('The refund agent is listening.');
await bot.start();
