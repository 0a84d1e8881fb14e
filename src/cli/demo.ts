import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { StartError } from '../platform/config/start-error.js';
import { startBotyard, type TestBot, type TestBotyard } from '../testing/index.cjs';
import { DEMO_BOTS, DemoBot } from './demo-cast.js';
import { introduceHostedBot } from './demo-hosted.js';
import { Stop } from './stop.js';

const PACKAGE = fileURLToPath(new URL('../../../', import.meta.url));
const BOT_START_MS = 60_000;

/** Runs a throw-away server and the scripted examples until a signal asks it to stop. */
export async function demo(port?: string): Promise<void> {
  let isStopRequested = false;
  new Stop().requested.catch(() => (isStopRequested = true));

  console.log('Starting a throw-away Botyard…');
  const folder = mkdtempSync(join(tmpdir(), 'botyard-examples-'));
  let yard: TestBotyard | undefined;
  try {
    installExamples(folder);
    yard = await startBotyard({ env: { PORT: port, ORGANISATION_NAME: 'Botyard demo' } });
    await yard.admin.request('PATCH', '/bot-settings', { agentRuns: { statusLocale: 'en' } });
    for (const bot of DEMO_BOTS) await introduce(yard, bot, folder);
    await introduceHostedBot(yard);
    console.log(`\nOpen this link to sign in. It works once:\n  ${await signInLink(yard)}\n`);
    console.log(
      `The bots and the model are scripted. API reference: ${yard.url}/docs\nCtrl-C stops the demo and deletes its data.`,
    );
    await yard.waitFor('Ctrl-C', () => isStopRequested, Infinity);
  } catch (error) {
    // Ctrl-C reaches the server too, which then fails whatever was being set up.
    if (!isStopRequested) throw new StartError((error as Error).message);
  } finally {
    await yard?.stop();
    rmSync(folder, { recursive: true });
  }
}

/** The examples import botyard-sdk by name, and it is not installed where Botyard is. */
function installExamples(folder: string): void {
  for (const { example } of DEMO_BOTS)
    cpSync(join(PACKAGE, 'examples', example), join(folder, example), { recursive: true });
  for (const part of ['package.json', 'dist'])
    cpSync(join(PACKAGE, 'sdk', part), join(folder, 'node_modules/botyard-sdk', part), { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{"type":"module"}');
}

async function introduce(
  yard: TestBotyard,
  { example, profile, channel, greeting }: DemoBot,
  cwd: string,
): Promise<void> {
  const { admin } = yard;
  const bot = await yard.createBot(profile);
  const channels = await admin.list<{ id: string; name: string | null }>('/conversations');
  const { id } = channels.find(({ name }) => name === channel) ?? (await admin.createChannel(channel));
  await admin.request('POST', `/conversations/${id}/members`, { botId: bot.id });
  await admin.dm(bot);
  await sayAs(bot, id, greeting);
  const program = bot.run(process.execPath, [example], { cwd });
  await yard.waitFor(`${example} to start`, () => program.output.includes('is listening'), BOT_START_MS);
}

async function sayAs({ url, token }: TestBot, conversationId: string, content: string): Promise<void> {
  const response = await fetch(`${url}/api/v1/bot/messages`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${token}` },
    body: JSON.stringify({ conversation_id: conversationId, content }),
  });
  if (!response.ok) throw new Error(`A greeting was refused: ${await response.text()}`);
}

/** The console accepts an invitation at `/enter` without asking for a password. */
async function signInLink({ admin }: TestBotyard): Promise<string> {
  const { inviteUrl } = await admin.request<{ inviteUrl: string }>('POST', `/users/${admin.id}/invite`);
  return inviteUrl.replace('/invite#', '/enter#');
}
