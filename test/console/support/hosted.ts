import { Person } from '../../support/cast';
import { ScriptedModel, useModel } from '../../support/models';
import { CountingToolServer } from '../../support/tool-server';
import { eventually } from '../../support/wait';

const DOLLAR = 100_000_000;

type Request = ScriptedModel['requests'][number];

export async function hostedBot(owner: Person, name: string) {
  const bot = await owner.createBot(name);
  await owner.patch(`/bots/${bot.id}/integration`, { deliveryMode: 'hosted' });
  return bot;
}

/** A step of the scripted model that calls a tool by the name under which it was offered. */
export const callTool = (tool: string, input: object) => (request: Request) => {
  const offered = (request.body.tools as { function: { name: string } }[]).map((one) => one.function.name);
  return { toolCalls: [{ name: offered.find((name) => name.startsWith(tool))!, input }] };
};

/** Adds a model, a budget and a hosted bot that has made one call and now waits for leave to make another. */
export async function addHostedWork(admin: Person) {
  const model = await useModel(admin, { inputPrice: 3 * DOLLAR, outputPrice: 15 * DOLLAR });
  await admin.patch('/admin/budget', {
    maxSpendMicroCents: 5 * DOLLAR,
    maxSpendPerOwnerMicroCents: 2 * DOLLAR,
  });
  const tools = await CountingToolServer.of(admin, {
    find_order: { description: 'Reads an order.', run: () => 'Charged twice on 3 May: 49.00 and 49.00.' },
    refund: { description: 'Pays money back.' },
  });
  const clerk = await hostedBot(admin, 'Clerk');
  await admin.patch(`/bots/${clerk.id}`, {
    title: 'Billing support',
    avatar: { shape: 'circle', colour: 'blue' },
  });
  await tools.give(admin, clerk.id, { find_order: 'always_allow', refund: 'ask_every_time' });

  const usage = { inputTokens: 4200, outputTokens: 310 };
  model.next(
    (request) => ({ ...callTool('find_order', { order: 'A-1042' })(request), usage }),
    (request) => ({
      ...callTool('refund', { order: 'A-1042', amount: 49, reason: 'Charged twice on 3 May.' })(request),
      text: 'The order was charged twice, so I will refund the second payment.',
      usage,
    }),
  );
  const clerkDm = await admin.openDm(clerk);
  await admin.say(clerkDm, 'A customer says that order A-1042 was charged twice. Can you sort it out?');
  await eventually(async () => (await admin.list(`/approvals?conversationId=${clerkDm}`))[0]);
  return { clerk, clerkDm };
}
