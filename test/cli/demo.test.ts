import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { atEnd } from '../support/clean-up';
import { Client } from '../support/client';
import { MAIN, node, scratchFolder } from '../support/process';
import { Server, sharedServer } from '../support/server';
import { eventually } from '../support/wait';

test('the demo signs a newcomer in to four working bots, and leaves nothing behind', async () => {
  const folder = scratchFolder();
  atEnd(() => rmSync(folder, { recursive: true }));
  // The settings of a real installation, which the demo must not touch.
  writeFileSync(join(folder, '.env'), 'DATA_DIR=real\n');
  const demo = node(
    [MAIN, 'demo'],
    { TMPDIR: folder, DATABASE_URL: sharedServer.databaseUrl },
    { cwd: folder },
  );
  atEnd(() => demo.stop());
  await demo.prints('Ctrl-C');

  const [, url, token] = /(http:\S+)\/enter#(\S+)/.exec(demo.stdout)!;
  const server = new Server(url, '', '');
  const { headers } = await new Client(server, { origin: url }).request('POST', '/auth/accept-invite', {
    token,
  });
  const me = new Client(server, { origin: url, cookie: headers.getSetCookie()[0].split(';')[0] });
  const bots = await me.list('/bots');
  expect(bots.map(({ name }) => name)).toEqual([
    'Echo (scripted)',
    'Reporter (scripted)',
    'Deployer (scripted)',
    'Assistant (scripted)',
  ]);

  const conversations = await me.list('/conversations');
  const channel = (name: string) => `/conversations/${conversations.find((one) => one.name === name).id}`;
  const shows = (name: string, text: string) =>
    eventually(async () => (await me.list(`${channel(name)}/messages`))[0].text.includes(text));
  await me.post(`${channel('general')}/messages`, { text: '@Echo (scripted) hello' });
  await shows('general', 'You said');
  await me.post(`${channel('deploys')}/commands`, { command: 'deploy', text: 'api' });
  await shows('deploys', 'Deploy api?');
  await me.post(`${channel('reports')}/messages`, { text: '@Reporter (scripted) Sales in May' });
  await shows('reports', 'The report is ready');
  expect(await me.list('/tasks')).toMatchObject([{ title: 'Sales in May', status: 'completed' }]);

  const assistant = conversations.find(({ peer }) => peer?.name === 'Assistant (scripted)');
  const chat = `/conversations/${assistant.id}/messages`;
  await me.post(chat, { text: 'Please write a file' });
  const approval = await eventually(async () => (await me.list('/approvals?status=pending'))[0]);
  expect(approval.toolCall).toMatchObject({ name: 'attach_file' });
  await me.post(`/approvals/${approval.id}/decision`, { decision: 'approve' });
  const answer = await eventually(async () =>
    (await me.list(chat)).find(({ attachments }) => attachments.length),
  );
  expect(answer.text).toContain('scripted model');

  expect(await demo.stop('SIGINT')).toBe(0);
  expect(readdirSync(folder)).toEqual(['.env']);
  await expect(fetch(url)).rejects.toThrow();
});

test('Ctrl-C during the start leaves nothing behind', async () => {
  const folder = scratchFolder();
  atEnd(() => rmSync(folder, { recursive: true }));
  const demo = node([MAIN, 'demo'], { TMPDIR: folder }, { detached: true });
  // One folder for the examples, and one for the server.
  await eventually(() => readdirSync(folder).length === 2);
  // A terminal sends it to the whole process group.
  process.kill(-demo.child.pid!, 'SIGINT');
  expect(await demo.exited).toBe(0);
  expect(readdirSync(folder)).toEqual([]);
});

test('on a port that is taken, the demo says so', async () => {
  const demo = node([MAIN, 'demo', '--port', new URL(sharedServer.url).port]);
  expect(await demo.exited).toBe(1);
  expect(demo.stderr).toContain('Could not listen');
});
