import { connectScene, SCRIPTED_AGENT } from '../support/connect';
import { confirm, put, startUpload } from '../support/files';

test.concurrent(
  'the owner approves each turn and permission, even where the machine always allows',
  async () => {
    const { connect, say, runOf, pending, decide, heard, stepsOf } = await connectScene('always_allow');
    await connect();
    const denied = await say('Hello');
    expect(await pending()).toMatchObject({ description: 'Hello', machineName: 'Laptop' });
    await decide('deny');
    expect(await runOf(denied)).toMatchObject({ status: 'cancelled', errorCode: 'approval_denied' });
    expect(heard('session/prompt')).toEqual([]);

    for (const [decision, text, status] of [
      ['approve', 'allow_once', 'completed'],
      ['deny', 'reject_once', 'denied'],
    ]) {
      const message = await say('permit');
      await decide('approve');
      expect(await decide(decision)).toMatchObject({ title: 'Allow: rm -r build' });
      const run = await runOf(message);
      expect(run).toMatchObject({ status: 'completed', text });
      expect(await stepsOf(run)).toMatchObject([
        { title: 'Plan: 1 of 1 done', output: '[x] Clean' },
        { title: 'rm -r build', status, input: expect.stringContaining('"command"') },
      ]);
    }
  },
);

test.concurrent(
  'unattended grants are recorded and for once; files reach the agent, and the token does not',
  async () => {
    const { ada, bot, dm, connect, ask, heard, setCeiling } = await connectScene('always_allow');
    await connect(['--unattended'], SCRIPTED_AGENT, { OPENAI_API_KEY: bot.token, KEPT: 'yes' });
    expect(await ask('permit')).toMatchObject({ text: 'allow_once' });
    expect(await ada.server.sql('SELECT status FROM approvals WHERE bot_id = $1', [bot.id])).toEqual([
      { status: 'approved' },
      { status: 'approved' },
    ]);
    expect(await ask('always')).toMatchObject({ text: 'reject_once' });

    const file = await startUpload(ada, dm, 'notes.txt', 4);
    await put(file.url, 'Milk');
    await confirm(ada, dm, file.id);
    expect(await ask('Read', { fileIds: [file.id] })).toMatchObject({ text: 'Heard Read Milk' });
    expect(heard('session/new')).toHaveLength(1);
    expect(heard('initialize')[0].clientCapabilities).toEqual({});
    expect(heard('start')[0].KEPT).toBe('yes');
    expect(JSON.stringify(heard('start'))).not.toContain(bot.token);

    await setCeiling('never_allow');
    expect(await ask('Hello')).toMatchObject({ status: 'cancelled', errorCode: 'not_allowed' });
    expect(heard('session/prompt')).toHaveLength(3);
  },
);

test.concurrent('in a channel, a thread is a session, and only allowed people reach the agent', async () => {
  const { ada, bot, connect, runOf, heard, toldOff } = await connectScene('always_allow');
  const [bob, eve] = [await ada.addPerson('Bob'), await ada.addPerson('Eve')];
  const other = await ada.createBot('Other');
  const channel = await ada.createChannel('work', [bob, eve, bot, other]);
  const params = {
    name: 'send_message',
    arguments: { conversation_id: channel, text: '@Coder from outside' },
  };
  await fetch(`${ada.server.url}/mcp`, {
    method: 'POST',
    headers: {
      ...ada.headers,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
  }).then((response) => response.text());
  expect((await ada.messages(channel))[0]).toMatchObject({ via: 'mcp' });
  await connect(['--unattended', '--allow', bob.id]);

  await ada.say(channel, 'No mention');
  await other.say(channel, `<@${bot.id}> from a bot`);
  const root = await bob.say(channel, '@Coder one');
  await runOf(root);
  const thread = { parentMessageId: root.id };
  await eve.say(channel, 'from Eve', thread);
  await toldOff(eve, channel, root);
  await ada.say(channel, '@Bob for you', thread);
  await runOf(await ada.say(channel, 'two', thread));
  await runOf(await ada.say(channel, '@Coder three'));

  const prompts = heard('session/prompt');
  expect(prompts.map(({ prompt }) => prompt)).toEqual(
    ['@Coder one', 'two', '@Coder three'].map((text) => [{ type: 'text', text }]),
  );
  expect(prompts.map(({ sessionId }) => sessionId === prompts[0].sessionId)).toEqual([true, true, false]);
});

test.concurrent('a wrong start says what is wrong', async () => {
  const { launch, connect, ask } = await connectScene('always_allow');
  for (const [connector, cause] of [
    [launch([], ['no-such-agent']), 'not installed: `no-such-agent`'],
    [launch(['--machine', 'Tower']), 'no machine "Tower". They have "Laptop"'],
    [launch(['--allow', 'bob']), "--allow takes a person's id"],
    [launch([], []), "agent's command last"],
  ] as const) {
    expect(await connector.exited).toBe(1);
    expect(connector.stderr).toContain(cause);
  }
  await connect(['--unattended'], [...SCRIPTED_AGENT, '--signed-out']);
  expect(await ask('Hello')).toMatchObject({
    status: 'failed',
    text: expect.stringContaining('needs a sign-in'),
  });
});
