import { Person } from './cast';
import { eventually } from './wait';

/** A bot that Botyard runs itself, shared with the team. */
export async function hostedBot(owner: Person, profile: object = {}) {
  const { id } = await owner.post('/bots', { from: 'profile', name: 'Helper', ...profile });
  await owner.patch(`/bots/${id}`, { visibility: 'team' });
  await owner.patch(`/bots/${id}/integration`, { deliveryMode: 'hosted' });
  const dm: string = (await owner.post('/conversations', { type: 'dm', botId: id })).id;
  return { id: id as string, dm };
}

export type HostedBot = Awaited<ReturnType<typeof hostedBot>>;

/** Waits until the run that a message triggered is as wanted, and gives it with its message. */
export function runOf(
  owner: Person,
  bot: HostedBot,
  trigger: { id: string },
  isWanted = (run: any): boolean => run.isTerminal,
  reader = owner,
) {
  return eventually(async () => {
    const run = (await owner.list(`/bots/${bot.id}/runs`)).find((run) => run.triggerMessageId === trigger.id);
    return run && isWanted(run) && { ...run, message: await reader.get(`/messages/${run.messageId}`) };
  });
}

/** Writes to a hosted bot, by default in its owner's DM, and gives the run once it has ended. */
export async function askHosted(owner: Person, bot: HostedBot, text: string, more = {}, where = bot.dm) {
  return runOf(owner, bot, await owner.say(where, text, more));
}

/** A promise for a scripted step's `until`, with the function that lets the step go on. */
export function pause() {
  let resume!: () => void;
  return { until: new Promise<void>((resolve) => (resume = resolve)), resume };
}

/** Waits until exactly `count` lanes whose keys begin so are leased. */
export function untilLeased({ server }: Person, keyStart: string, count: number) {
  const leased = "SELECT FROM work_lanes WHERE key LIKE $1 || '%' AND lease_id IS NOT NULL";
  return eventually(async () => (await server.sql(leased, [keyStart])).length === count);
}

/** Makes the leases of a node that was killed run out now. */
export const endLeases = (owner: Person) =>
  owner.server.sql('UPDATE work_lanes SET leased_until = now() WHERE leased_until IS NOT NULL');

/** What followed a prompt's system message, as pairs of role and content, without the time of each message. */
export const turnsIn = ({ body }: { body: { messages: any[] } }) =>
  body.messages
    .slice(1)
    .map(({ role, content }) => [
      role,
      typeof content === 'string'
        ? content.replace(/(Message sent|at) \w{3} [\d-]+ [\d:]+ UTC,? (by )?/g, '')
        : content,
    ]);
