import { browserOf, newAdmin, Person } from '../support/cast';
import { Client, tally } from '../support/client';
import { sharedServer, startServer } from '../support/server';
import { times } from '../support/wait';

const PASSWORD = 'café au lait, please';
const OTHER_SITE = 'https://elsewhere.example';
const MACHINE = { name: 'Laptop' };

const visitor = new Client(sharedServer);
let ada: Person, bob: Person;

const signIn = (password: string, email = bob.email) =>
  visitor.request('POST', '/auth/sign-in', { email, password });

beforeEach(async () => {
  ada = await newAdmin();
  bob = await ada.addPerson('Bob');
});

describe('invites', () => {
  test('a link sets a name and a password, and signs in with a cookie that scripts cannot read', async () => {
    const token = await ada.invite(bob);
    expect(await visitor.post('/auth/preview-invite', { token })).toEqual({
      email: bob.email,
      name: 'Bob',
      organisationName: 'Test',
    });
    expect(await visitor.refusal('POST', '/auth/accept-invite', { token, password: 'too short' })).toBe(
      '400 invalid_request password',
    );

    const answer = await visitor.request('POST', '/auth/accept-invite', {
      token,
      password: PASSWORD,
      name: 'Robert',
    });
    expect(answer.body).toMatchObject({ user: { id: bob.id, name: 'Robert' }, scope: 'write' });
    expect(answer.headers.get('set-cookie')).toMatch(/; HttpOnly; SameSite=Lax$/);
    expect(await browserOf(sharedServer, answer).get('/me')).toEqual(answer.body);
    expect(await visitor.refusal('POST', '/auth/preview-invite', { token })).toBe('410 expired');
  });

  test('of concurrent uses of a link, one wins', async () => {
    const token = await ada.invite(bob);
    const answers = await Promise.all(
      times(6, () => visitor.request('POST', '/auth/accept-invite', { token })),
    );
    expect(tally(answers)).toEqual({ 200: 1, 410: 5 });
  });

  test('a link ends when it is replaced, or after seven days', async () => {
    const replaced = await ada.invite(bob);
    const { inviteUrl, expiresAt } = await ada.post(`/users/${bob.id}/invite`);
    expect(await visitor.status('POST', '/auth/accept-invite', { token: replaced })).toBe(410);
    expect((Date.parse(expiresAt) - Date.now()) / 86_400_000).toBeCloseTo(7);

    await sharedServer.sql("UPDATE invites SET expires_at = now() - interval '1 second' WHERE user_id = $1", [
      bob.id,
    ]);
    expect(await visitor.status('POST', '/auth/accept-invite', { token: inviteUrl.split('#')[1] })).toBe(410);
  });

  test('a new link resets the password and ends earlier sign-ins', async () => {
    const before = await ada.signedIn(bob, PASSWORD);
    const after = await ada.signedIn(bob, 'another password');

    expect([await before.status('GET', '/me'), await after.status('GET', '/me')]).toEqual([401, 200]);
    expect((await signIn(PASSWORD)).status).toBe(401);
  });
});

describe('passwords', () => {
  test('signing in forgives the case of the email and the keyboard, and does not say who has an account', async () => {
    const withoutPassword = await signIn(PASSWORD);
    await ada.signedIn(bob, PASSWORD);
    expect((await signIn(PASSWORD.normalize('NFD'), ` ${bob.email.toUpperCase()}`)).body.user.id).toBe(
      bob.id,
    );

    for (const { status, body, headers } of [
      withoutPassword,
      await signIn('a wrong guess'),
      await signIn(PASSWORD, 'nobody@example.com'),
    ]) {
      expect([status, body.error.message, headers.get('set-cookie')]).toEqual([
        401,
        'The email or the password is wrong.',
        null,
      ]);
    }
  });

  test('a change needs the current password and ends the other sign-ins', async () => {
    const desk = await ada.signedIn(bob, PASSWORD);
    const phone = await ada.signedIn(bob);
    const change = { currentPassword: PASSWORD, newPassword: 'another password' };

    expect(
      await desk.refusal('POST', '/auth/change-password', { ...change, currentPassword: 'a guess' }),
    ).toBe('400 invalid_request currentPassword');
    await desk.post('/auth/change-password', change);
    expect([await desk.status('GET', '/me'), await phone.status('GET', '/me')]).toEqual([200, 401]);
    expect((await signIn('another password')).status).toBe(200);
  });

  test('a password is replaced only by somebody who knows the one in force', async () => {
    await ada.signedIn(bob, PASSWORD);
    const change = (n: number) =>
      bob.request('POST', '/auth/change-password', {
        currentPassword: PASSWORD,
        newPassword: `new password ${n}`,
      });
    expect(tally(await Promise.all(times(2, change)))).toEqual({ 204: 1, 400: 1 });
  });
});

describe('the cookie', () => {
  test('signing out ends it and its stream, and no other sign-in', async () => {
    const [desk, phone] = [await ada.signedIn(bob), await ada.signedIn(bob)];
    const stream = await desk.stream('/stream');
    const { headers } = await desk.request('POST', '/auth/sign-out');

    expect(headers.get('set-cookie')).toMatch(/^botyard_session=;/);
    await stream.ended();
    expect([await desk.status('GET', '/me'), await phone.status('GET', '/me')]).toEqual([401, 200]);
  });

  test('it ends at its time, and is no API key', async () => {
    const browser = await ada.signedIn(bob);
    const secret = browser.headers.cookie.split('=')[1];
    expect(await visitor.status('GET', '/me', undefined, { authorization: `Bearer ${secret}` })).toBe(401);
    expect(await visitor.status('GET', '/me', undefined, { cookie: `botyard_session=${bob.key}` })).toBe(401);

    await sharedServer.sql(
      "UPDATE sign_ins SET expires_at = now() - interval '1 second' WHERE user_id = $1",
      [bob.id],
    );
    expect(await browser.status('GET', '/me')).toBe(401);
  });

  test("it works beside a proxy's own password, but never rescues a bad key", async () => {
    const browser = await ada.signedIn(bob);
    expect(await browser.status('GET', '/me', undefined, { authorization: 'Basic cHJveHk6cGFzcw==' })).toBe(
      200,
    );
    expect(await browser.status('GET', '/me', undefined, { authorization: 'Bearer byk_wrong' })).toBe(401);
  });

  test("only Botyard's own pages write with it", async () => {
    const browser = new Client(sharedServer, { cookie: (await ada.signedIn(bob)).headers.cookie });
    const write = (headers: Record<string, string>) => browser.status('POST', '/machines', MACHINE, headers);

    expect(await write({})).toBe(403);
    expect(await write({ origin: OTHER_SITE })).toBe(403);
    expect(await write({ origin: 'null' })).toBe(403);
    expect(await write({ origin: sharedServer.url, 'sec-fetch-site': 'same-site' })).toBe(403);
    expect(await browser.list('/machines')).toEqual([]);
    expect(await write({ origin: sharedServer.url })).toBe(201);
    expect(await write({ 'sec-fetch-site': 'same-origin' })).toBe(201);
    expect(await bob.status('POST', '/machines', MACHINE, { origin: OTHER_SITE })).toBe(201);
  });

  test('another site signs nobody in or out', async () => {
    const [browser, from] = [await ada.signedIn(bob, PASSWORD), { origin: OTHER_SITE }];
    expect(
      await visitor.status('POST', '/auth/sign-in', { email: bob.email, password: PASSWORD }, from),
    ).toBe(403);
    expect(await visitor.status('POST', '/auth/accept-invite', { token: await ada.invite(bob) }, from)).toBe(
      403,
    );
    expect(await browser.status('POST', '/auth/sign-out', {}, from)).toBe(403);
    expect(await browser.status('GET', '/me')).toBe(200);
  });

  test('behind an https address it is Secure, and that address is the origin', async () => {
    const origin = 'https://chat.example.com';
    const server = await startServer({ PUBLIC_URL: origin });
    const token = await (await newAdmin(server)).invite();
    const answer = await new Client(server).request('POST', '/auth/accept-invite', { token }, { origin });

    expect(answer.headers.get('set-cookie')).toContain('; Secure');
    expect(await browserOf(server, answer).status('POST', '/machines', MACHINE, { origin })).toBe(201);
  });
});

test('no password, key, token, link or cookie is stored as it is', async () => {
  const browser = await ada.signedIn(bob, PASSWORD);
  const secrets = [
    PASSWORD,
    bob.key,
    browser.headers.cookie.split('=')[1],
    await ada.invite(bob),
    (await bob.createBot()).token,
  ];

  for (const table of ['users', 'api_keys', 'sign_ins', 'invites', 'bots', 'audit_entries']) {
    const [{ rows }] = await sharedServer.sql(`SELECT string_agg(t::text, '') AS rows FROM ${table} t`);
    expect(secrets.filter((secret) => rows.includes(secret))).toEqual([]);
  }
});
