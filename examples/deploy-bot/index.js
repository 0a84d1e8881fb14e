// /deploy asks with buttons, takes the details in a modal and then updates its message. It deploys nothing.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Bot } from 'botyard-sdk';

const USAGE = 'Type `/deploy` and the name of a service, such as `/deploy api`.';
const ENVIRONMENTS = ['staging', 'production'].map((name) => ({ label: name, value: name }));

const bot = new Bot();

bot.onMessage((_message, chat) => chat.reply(USAGE));

bot.onCommand('deploy', ({ text }, chat) => {
  const service = text.trim();
  if (!/^[\w.-]{1,40}$/.test(service)) return chat.reply(USAGE);
  const elements = [
    { type: 'button', action_id: 'deploy', label: 'Deploy', value: service, style: 'primary' },
    { type: 'button', action_id: 'cancel', label: 'Cancel', value: service },
  ];
  return chat.reply({ text: `Deploy ${service}?`, blocks: [{ type: 'actions', elements }] });
});

bot.onAction('cancel', ({ value: service }, chat) => chat.update(`Deployment of ${service} cancelled.`));

bot.onAction('deploy', ({ value: service }, chat) =>
  chat.openModal({
    title: `Deploy ${service}`,
    // The service travels in the id, so the bot keeps no state and can restart at any moment.
    callback_id: `details:${service}`,
    submit_label: 'Deploy',
    fields: [
      { name: 'environment', label: 'Environment', type: 'select', required: true, options: ENVIRONMENTS },
      { name: 'note', label: 'Note', type: 'textarea' },
    ],
  }),
);

bot.onSubmit('details', ({ callback_id, values: { environment, note } }, chat) => {
  const [, service] = callback_id.split(':');
  return chat.update({
    text: `Deployed ${service} to ${environment}.`,
    blocks: note ? [{ type: 'fields', fields: [{ label: 'Note', value: note }] }] : [],
  });
});

if (process.env.BOTYARD_WEBHOOK_SECRET) {
  const server = createServer(bot.webhook()).listen(
    process.env.PORT ?? 4000,
    process.env.HOST ?? '127.0.0.1',
  );
  await once(server, 'listening');
  console.log(`The deploy bot is listening for webhooks on port ${server.address().port}.`);
} else {
  console.log('The deploy bot is listening.');
  await bot.start();
}
