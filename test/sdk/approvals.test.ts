import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Bot, Person } from '../support/cast';
import { atEnd } from '../support/clean-up';
import { node, ROOT } from '../support/process';
import { sdkScene } from '../support/sdk';
import { eventually, times } from '../support/wait';

const PAYING_BOT = `
import { Bot } from '${pathToFileURL(join(ROOT, 'sdk/dist/index.js'))}';
const bot = new Bot();
bot.onMessage((_message, chat) =>
  chat.run(async (run) => {
    run.addCost(100);
    const approval = await run.askApproval({ title: 'Pay?' });
    const { status } = await run.useApproval(approval, () => new Promise(() => console.log('Paying')));
    return status;
  }),
);
await bot.start();`;

function startPayingBot({ server, token }: Bot) {
  const program = node(['--input-type=module', '--eval', PAYING_BOT], {
    BOTYARD_URL: server.url,
    BOTYARD_TOKEN: token,
  });
  atEnd(() => program.stop());
  return program;
}

async function decide(person: Person, decision: string) {
  const { id } = await eventually(async () => (await person.list('/approvals'))[0]);
  await person.post(`/approvals/${id}/decision`, { decision });
}

test('a copy that takes over from a killed one does not act again, and adds to the cost so far', async () => {
  const { ada, account, dm, texts } = await sdkScene();
  const cost = async () => (await ada.list(`/bots/${account.id}/runs`))[0]?.costMicroCents;
  const first = startPayingBot(account);
  await ada.say(dm, 'Pay the bill');
  await eventually(async () => (await cost()) === 100);
  const second = startPayingBot(account);
  await decide(ada, 'approve');
  await first.prints('Paying');
  await first.stop('SIGKILL');

  await eventually(async () => (await texts())[0] === 'unknown');
  expect(second.stdout).toBe('');
  expect(await cost()).toBe(200);
});

test.each([
  ['approve', { status: 'done', result: 1 }, 1],
  ['deny', { status: 'denied' }, 0],
])(
  'after a person chose to %s, a handler that is tried again learns the outcome',
  async (decision, outcome, count) => {
    const { ada, dm, bot } = await sdkScene();
    const outcomes: unknown[] = [];
    let actions = 0;
    bot.onMessage(async (_message, { api }) => {
      const approval = await api.askApproval(dm, { title: 'Pay?' });
      if (outcomes.push(await api.useApproval(approval, () => ++actions)) === 1)
        throw new Error('Afterwards');
    });
    void bot.start();
    await ada.say(dm, 'Go');
    await decide(ada, decision);

    await eventually(() => outcomes.length === 2);
    expect([outcomes, actions]).toEqual([[outcome, outcome], count]);
  },
);

test('an approval is used once, by its own bot, and only when it is approved', async () => {
  const { ada, account, dm } = await sdkScene();
  const { approval } = await account.post('/bot/approvals', { conversation_id: dm, title: 'Pay?' });
  const use = (bot = account) => bot.status('POST', `/bot/approvals/${approval.id}/use`);
  expect(await use()).toBe(409);
  await decide(ada, 'approve');
  expect(await use(await ada.createBot('Other'))).toBe(404);
  expect((await Promise.all(times(5, () => use()))).sort()).toEqual([200, 409, 409, 409, 409]);
});

test('with more waits than the server holds open, events still come and the last wait still ends', async () => {
  const { ada, dm, bot, texts, errors } = await sdkScene();
  bot.onMessage(async ({ text: title }, chat) =>
    chat.reply(title === 'Ping' ? 'Pong' : (await chat.api.askApproval(dm, { title })).status),
  );
  void bot.start();
  await Promise.all(times(55, (index) => ada.say(dm, `Ask ${index}`)));
  const approvals = await eventually(async () => {
    const asked = await ada.list('/approvals');
    return asked.length === 55 && asked;
  });
  const [last] = approvals.sort((one, other) => other.id.localeCompare(one.id));
  await ada.post(`/approvals/${last.id}/decision`, { decision: 'deny' });
  await ada.say(dm, 'Ping');

  await eventually(async () => (await texts()).filter((text) => /Pong|denied/.test(text)).length === 2);
  expect(errors).toEqual([]);
});
