import { startRun, updateRun } from '../support/agents';
import { newAdmin, Person } from '../support/cast';
import { Client } from '../support/client';
import { Mailpit, tokenIn } from '../support/mailpit';
import { OwnServer, sharedServer, startServer } from '../support/server';
import { eventually } from '../support/wait';

const PASSWORD = 'a long enough password';

let mailpit: Mailpit;
let server: OwnServer;
let stranger: Client;

beforeAll(async () => {
  mailpit = await Mailpit.launch();
  server = await startServer({ ...mailpit.settings, MAIL_DELAY_SECONDS: '3600' });
  stranger = new Client(server);
});

const logged = (text: string) => eventually(() => server.program.stderr.includes(text));

const noneLeft = (rows: string, values: unknown[] = []) =>
  eventually(async () => (await server.sql(`SELECT FROM ${rows}`, values)).length === 0);

async function passDelay({ id }: Person) {
  await server.sql(`UPDATE notifications SET created_at = now() - interval '1 hour' WHERE user_id = $1`, [
    id,
  ]);
  await server.sql('UPDATE work_lanes SET due_at = now() WHERE key = $1', [id]);
  await noneLeft('notifications WHERE user_id = $1 AND awaits_mail', [id]);
}

test('an invite outlasts an outage and a crash, encrypted, and only the newest link is sent', async () => {
  const ada = await newAdmin(server);
  await mailpit.stop();
  const bob = await ada.addPerson('Bob');
  const token = await ada.invite(bob);
  await logged('ECONNREFUSED');
  const stored = await server.sql('SELECT * FROM link_mails');
  expect(stored).toHaveLength(1);
  expect(JSON.stringify(stored)).not.toContain(token);

  await server.stop('SIGKILL');
  await mailpit.start();
  await server.sql('UPDATE work_lanes SET leased_until = now() WHERE leased_until IS NOT NULL');
  await server.start();
  await noneLeft('link_mails');
  expect((await mailpit.mailTo(bob.email)).map(tokenIn)).toEqual([token]);
});

test('an address that the mail server refuses is given up', async () => {
  const ada = await newAdmin(server);
  await ada.post('/users', { email: 'nobody@refused.example', name: 'Nobody' });
  await logged('refused a mail for good');
  await noneLeft('link_mails');
});

test('"Forgot password" answers everyone alike, mails once, and leaves an invite working', async () => {
  const ada = await newAdmin(server);
  const invite = await ada.invite();
  await mailpit.mail(ada.email);
  for (const email of [ada.email.toUpperCase(), ada.email, 'unknown@example.com'])
    expect(await stranger.request('POST', '/auth/forgot-password', { email })).toMatchObject({
      status: 204,
      body: null,
    });
  await noneLeft("work_lanes WHERE kind IN ('forgotten-password', 'link-mail')");

  const [, reset, ...more] = await mailpit.mailTo(ada.email);
  expect([more, await mailpit.mailTo('unknown@example.com')]).toEqual([[], []]);
  expect(await stranger.status('POST', '/auth/preview-invite', { token: invite })).toBe(200);
  await stranger.post('/auth/accept-invite', { token: tokenIn(reset), password: PASSWORD });
  await stranger.post('/auth/sign-in', { email: ada.email, password: PASSWORD });
  expect(await stranger.status('POST', '/auth/accept-invite', { token: tokenIn(reset) })).toBe(410);
  expect(await new Client(sharedServer).status('POST', '/auth/forgot-password', { email: ada.email })).toBe(
    403,
  );
});

test('what stays unread comes in one mail, folded, without the text of any message', async () => {
  const ada = await newAdmin(server);
  const [bob, bot] = [await ada.addPerson('Bob'), await ada.createBot('Scout')];
  const ops = await ada.createChannel('ops', [bob, bot]);
  await ada.patch(`/bots/${bot.id}`, { notifyOnFinish: true });
  await ada.patch('/me/preferences', { email: { approvals: false } });
  const dm = await bob.openDm(ada);
  await ada.put(`/conversations/${dm}/read`, { msgIndex: (await bob.say(dm, 'Read in time')).msgIndex });
  const mention = await bob.say(ops, '@Ada the launch code');
  await bot.post('/bot/approvals', { conversation_id: ops, title: 'Muted' });
  for (let count = 0; count < 3; count++)
    await updateRun(bot, await startRun(bot, ops), {
      status: 'completed',
      sequence: 2,
      public_text: 'launch',
    });
  expect(await mailpit.mailTo(ada.email)).toEqual([]);

  await passDelay(ada);
  const [mail, ...more] = await mailpit.mailTo(ada.email);
  expect([mail.Subject, more]).toEqual(['2 unread notifications in Botyard', []]);
  expect(mail.Text.split('\r\n\r\n').slice(0, -1)).toEqual([
    `Bob mentioned you in #ops.\r\n${server.url}/messages/${mention.id}`,
    `Scout has finished a run: completed. And 2 more like it.\r\n${server.url}/inbox`,
  ]);
  expect(mail.Text).not.toContain('launch');
});

test("names stay text in a mail's headers and body, which are in the reader's language", async () => {
  const ada = await newAdmin(server, 'Ада", <other@example.com>');
  const bob = await ada.addPerson('<b>Bob</b>\r\nBcc: other@example.com');
  await ada.patch('/me/preferences', { locale: 'ru' });
  await bob.say(await bob.openDm(ada), 'Привет');
  await passDelay(ada);
  expect(await mailpit.mail(ada.email)).toMatchObject({
    To: [{ Name: 'Ада", <other@example.com>', Address: ada.email }],
    Bcc: [],
    Subject: '<b>Bob</b> Bcc: other@example.com пишет вам.',
    HTML: '',
  });
});
