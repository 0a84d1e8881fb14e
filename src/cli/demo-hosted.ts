import type { ModelRequest, ModelStep, TestBotyard } from '../testing/index.cjs';

const WORD_PAUSE_MS = 40;

const PROFILE = {
  name: 'Assistant (scripted)',
  title: 'Hosted, on a scripted model. Say hello, or ask for a file.',
  description: 'Botyard runs this bot itself. Its model is a script, so these rules change nothing here.',
  avatar: { shape: 'rounded-square', colour: 'blue' },
};

const INTRODUCTION =
  'I am a hosted bot: Botyard runs me, with no program. My model is **a script**, so I always say this, ' +
  'and my cost is counted at made-up prices.\n\nAsk me for a file, and I ask your leave to use a tool. ' +
  'For real answers, set a model under **Organisation → Models**.';

function play({ body, lastText }: ModelRequest): ModelStep {
  const offered = (body.tools ?? []) as { function: { name: string } }[];
  const attach = offered.find((tool) => tool.function.name.startsWith('attach_file'));
  if (body.messages.at(-1)?.role === 'tool')
    return { text: 'That is all that a scripted model can do. My step below shows how it went.' };
  if (!attach || !/\bfile\b/i.test(lastText)) return { text: INTRODUCTION, delayMs: WORD_PAUSE_MS };
  const input = { fileName: 'note.md', content: '# A note\n\nA scripted model wrote this.\n' };
  return { toolCalls: [{ name: attach.function.name, input }] };
}

/** A hosted bot on the scripted model, with one tool that asks first. */
export async function introduceHostedBot(yard: TestBotyard): Promise<void> {
  const { admin } = yard;
  await yard.useScriptedModel(play);
  const bot = await yard.createBot(PROFILE);
  await admin.request('PATCH', `/bots/${bot.id}/integration`, { deliveryMode: 'hosted' });
  const tools = [{ serverId: 'builtin', name: 'attach_file', policy: 'ask_every_time' }];
  await admin.request('PUT', `/bots/${bot.id}/tools`, { tools });
  await admin.dm(bot);
}
