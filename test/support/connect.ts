import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { newAdmin, Person } from './cast';
import { atEnd } from './clean-up';
import { Env, node, ROOT, scratchFolder } from './process';
import { Server } from './server';
import { eventually } from './wait';

export const SCRIPTED_AGENT = [process.execPath, join(ROOT, 'test/support/scripted-agent.js')];
const PATIENCE_MS = 90_000;

/** Ada with a machine, a bot, a DM with it and a folder for its agent. The connector is not started yet. */
export async function connectScene(localExecution = 'ask_every_time', server?: Server) {
  const ada = await newAdmin(server);
  const setCeiling = (localExecutionCeiling: string) =>
    ada.patch('/bot-settings', { capabilities: { localExecutionCeiling } });
  await setCeiling('always_allow');
  const machine = await ada.post('/machines', { name: 'Laptop', localExecution });
  const bot = await ada.createBot('Coder');
  const dm = await ada.openDm(bot);
  const folder = scratchFolder();
  atEnd(() => rmSync(folder, { recursive: true, force: true }));

  function launch(flags: string[] = [], command = SCRIPTED_AGENT, env: Env = {}) {
    const args = [join(ROOT, 'connect/dist/main.js'), '--machine', 'laptop', '--cwd', folder, ...flags];
    const settings = { BOTYARD_URL: ada.server.url, BOTYARD_TOKEN: bot.token, XDG_STATE_HOME: folder };
    const connector = node([...args, '--', ...command], { ...settings, ...env });
    atEnd(() => connector.stop());
    return connector;
  }

  async function connect(...settings: Parameters<typeof launch>) {
    const connector = launch(...settings);
    await connector.prints('is ready');
    return connector;
  }

  /** The run that answers `message`, with its text, once `isThere` holds for it. */
  const runOf = (message: { id: string }, isThere = (run: any): boolean => run.isTerminal, reader = ada) =>
    eventually(async () => {
      const runs = await ada.list(`/bots/${bot.id}/runs`);
      const run = runs.find(({ triggerMessageId }) => triggerMessageId === message.id);
      const whole = { ...run, text: (await reader.get(`/messages/${run.messageId}`)).text };
      return isThere(whole) && whole;
    }, PATIENCE_MS);

  const pending = () =>
    eventually(
      async () => (await ada.list('/approvals')).find(({ status }) => status === 'pending'),
      PATIENCE_MS,
    );

  async function decide(decision: string) {
    const approval = await pending();
    await ada.post(`/approvals/${approval.id}/decision`, { decision });
    return approval;
  }

  /** What the scripted agent has noted under this name. */
  const heard = (name: string): any[] =>
    readFileSync(join(folder, 'journal.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ method }) => method === name)
      .map(({ params }) => params);

  const say = (text: string, more?: object) => ada.say(dm, text, more);
  const ask = async (text: string, more?: object) => runOf(await say(text, more));
  const stepsOf = (run: { id: string }) => ada.list(`/agent-runs/${run.id}/steps`);
  const toldOff = (person: Person, channel: string, { id }: { id: string }) =>
    eventually(async () =>
      (await person.list(`/conversations/${channel}/messages?threadId=${id}`)).find(({ text }) =>
        text.includes('only for them'),
      ),
    );
  return {
    ada,
    bot,
    dm,
    machine,
    folder,
    launch,
    connect,
    say,
    ask,
    runOf,
    pending,
    decide,
    heard,
    stepsOf,
    setCeiling,
    toldOff,
  };
}
