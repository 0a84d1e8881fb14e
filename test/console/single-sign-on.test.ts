import { randomUUID } from 'node:crypto';
import { Page } from 'playwright-core';
import { newAdmin, Person } from '../support/cast';
import { atEnd } from '../support/clean-up';
import { bearer, Client } from '../support/client';
import { freePort, MAIN, node, ROOT } from '../support/process';
import { OwnServer, startServer } from '../support/server';
import { eventually } from '../support/wait';
import {
  accessibilityFaults,
  button,
  choose,
  composer,
  field,
  link,
  newPage,
  openAs,
  PHONE,
  see,
  toasted,
} from './support/browser';

const KEY = `byk_${'k'.repeat(32)}`;
const CONTINUE = 'Continue with single sign-on';

let server: OwnServer;
let withoutPasswords: OwnServer;
let admin: Person;

beforeAll(async () => {
  const oidc = {
    OIDC_ISSUER: `http://127.0.0.1:${await freePort()}`,
    OIDC_CLIENT_ID: 'botyard',
    OIDC_CLIENT_SECRET: 'a client secret',
  };
  server = await startServer({ ...oidc, OIDC_DOMAINS: 'Team.example, other.example', ADMIN_API_KEY: KEY });
  withoutPasswords = await server.addNode({ PASSWORD_SIGN_IN: 'off' });
  const REDIRECT_URIS = [server, withoutPasswords]
    .map(({ url }) => `${url}/api/v1/auth/oidc/callback`)
    .join(' ');
  const provider = node([`${ROOT}/test/console/support/oidc-provider.js`], { ...oidc, REDIRECT_URIS });
  atEnd(() => provider.stop('SIGKILL'));
  await provider.prints('The provider is running');
  const { user, organisation } = await new Client(server, bearer(KEY)).get('/me');
  admin = new Person(server, user.id, user.email, KEY, organisation.id);
});

const account = (email: string, more: object = {}) => ({
  sub: randomUUID(),
  email,
  email_verified: true,
  ...more,
});

/** Fills in the provider's form, and gives the id of whoever is then signed in, or the reason why nobody is. */
async function finishAs(page: Page, claims: object) {
  await field(page, 'Claims').fill(JSON.stringify(claims));
  await field(page, 'Claims').press('Enter');
  await page.waitForURL(({ hostname }) => hostname === 'localhost');
  const me = await (await page.request.get(new URL('/api/v1/me', page.url()).href)).json();
  return me.user?.id ?? new URL(page.url()).searchParams.get('reason');
}

/** The same without a page, which is quicker. `change` may alter the provider's answer on its way. */
async function signOn(claims: object, change?: (callback: URL) => void) {
  const cookies = new Map<string, string>();
  let url = new URL(`${server.url}/api/v1/auth/oidc/start`);
  while (url.origin !== server.url || url.pathname.startsWith('/api/')) {
    if (url.pathname.endsWith('/callback')) change?.(url);
    const form = url.pathname.startsWith('/interaction/') && {
      method: 'POST',
      body: new URLSearchParams({ claims: JSON.stringify(claims) }),
    };
    const cookie = [...cookies.values()].join('; ');
    const { headers } = await fetch(url, { ...form, redirect: 'manual', headers: { cookie } });
    for (const line of headers.getSetCookie()) cookies.set(line.split('=')[0], line.split(';')[0]);
    url = new URL(headers.get('location')!, url);
  }
  const cookie = cookies.get('botyard_session');
  return cookie ? (await new Client(server, { cookie }).get('/me')).user.id : url.searchParams.get('reason');
}

test('a newcomer from a listed domain signs in on a phone, as a member, at the page they opened', async () => {
  const page = await newPage(PHONE);
  await page.goto(`${server.url}/inbox`);
  await link(page, CONTINUE).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await link(page, CONTINUE).click();
  const id = await finishAs(page, account('Nina@team.example', { name: 'Нина' }));
  await see(page, 'Nothing is waiting for you');
  expect(await admin.list('/users')).toContainEqual(
    expect.objectContaining({ id, email: 'nina@team.example', name: 'Нина', role: 'member' }),
  );
});

test('a wrong state, nonce, issuer, audience or expiry gets nobody in', async () => {
  const bob = await admin.addPerson('Bob');
  for (const forged of [{ nonce: 'other' }, { iss: 'https://other.example' }, { aud: 'other' }, { exp: 1 }])
    expect(await signOn(account(bob.email, { forged }))).toBe('provider');
  expect(await signOn(account(bob.email), (url) => url.searchParams.set('state', 'other'))).toBe('provider');
  expect(await signOn(account(bob.email))).toBe(bob.id);
});

test('only a verified address links a person, once; after that the subject counts', async () => {
  const bob = await admin.addPerson('Bob');
  for (const email_verified of [false, undefined, 'true'])
    expect(await signOn(account(bob.email, { email_verified }))).toBe('unlinked');
  const claims = account(bob.email);
  expect(await signOn(claims)).toBe(bob.id);
  expect(await signOn(account(bob.email))).toBe('unlinked');
  expect(await signOn({ ...claims, email: admin.email })).toBe(bob.id);
});

test('other domains, doubted addresses and other organisations stay out', async () => {
  expect(await signOn(account('eve@evilteam.example'))).toBe('unknown');
  expect(await signOn(account('eve@team.example', { email_verified: false }))).toBe('unknown');
  expect(await signOn(account((await newAdmin(server)).email))).toBe('unknown');
});

test('a deactivated person stays out, also once erased', async () => {
  const claims = account('gone@team.example', { email_verified: undefined });
  const id = await signOn(claims);
  await admin.patch(`/users/${id}`, { isActive: false });
  expect(await signOn(claims)).toBe('deactivated');
  await admin.post(`/users/${id}/erase`);
  await eventually(async () => (await admin.get(`/users/${id}/sso-link`)).email === null);
  expect([await signOn(claims), await signOn(account(claims.email))]).toEqual(['deactivated', 'deactivated']);
});

test('what the ID token leaves out about an address is asked of the userinfo endpoint', async () => {
  const bob = await admin.addPerson('Bob');
  const inToken = (email: string) => ({ forged: { email } });
  expect(await signOn(account(bob.email, { ...inToken(bob.email), email_verified: false }))).toBe('unlinked');
  expect(await signOn(account('other@elsewhere.example', inToken(bob.email)))).toBe('unknown');
  expect(await signOn(account(bob.email, inToken(bob.email)))).toBe(bob.id);
});

test('the sign-on button of a stale tab never links to whoever has signed in since', async () => {
  const [bob, cleo] = [await admin.addPerson('Bob'), await admin.addPerson('Cleo')];
  const page = await newPage();
  await page.goto(server.url);
  await link(page, CONTINUE).waitFor();
  await page.request.post(`${server.url}/api/v1/auth/accept-invite`, {
    data: { token: await admin.invite(bob) },
  });
  await link(page, CONTINUE).click();
  const claims = account(cleo.email);
  expect(await finishAs(page, claims)).toBe(cleo.id);
  expect(await signOn(claims)).toBe(cleo.id);
  expect(await bob.get(`/users/${bob.id}/sso-link`)).toEqual({ isLinked: false, email: null });
});

test('linking shows both accounts and asks, and the person can unlink', async () => {
  const bob = await admin.addPerson('Bob');
  const claims = account('bob@elsewhere.example', { email_verified: false, name: 'Robert' });
  const page = await openAs(bob, '/inbox', { admin });
  async function comeToOffer() {
    await choose(page, /^Account:/, 'Single sign-on');
    await button(page, 'Link an account').click();
    await finishAs(page, claims);
    await see(page, 'bob@elsewhere.example');
    await see(page, bob.email);
    expect(await signOn(claims)).toBe('unknown');
  }
  await comeToOffer();
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, 'Cancel').click();
  await composer(page).waitFor();
  await comeToOffer();
  await page.reload();
  await button(page, 'Link accounts').dblclick();
  await composer(page).waitFor();
  await choose(page, /^Account:/, 'Single sign-on');
  await see(page, 'The account bob@elsewhere.example is linked.');
  expect(await signOn(claims)).toBe(bob.id);

  await button(page, 'Unlink').click();
  await toasted(page, 'Single sign-on is unlinked.');
  expect(await signOn(claims)).toBe('unknown');
  expect(await server.sql('SELECT FROM sign_ins WHERE user_id = $1', [bob.id])).toHaveLength(1);
});

test('an offer is for the accounts that were shown, in the sign-in that asked', async () => {
  const [bob, cleo] = [await admin.addPerson('Bob'), await admin.addPerson('Cleo')];
  const page = await openAs(bob, '/inbox', { admin });
  const post = (path: string, data = {}) =>
    page.request.post(`${server.url}/api/v1/auth/${path}`, { data, headers: { origin: server.url } });
  async function offerOf(claims: object) {
    await page.goto((await (await post('oidc/link')).json()).url);
    await finishAs(page, claims);
    return (await (await page.request.get(`${server.url}/api/v1/auth/oidc/offer`)).json()).id;
  }
  const taken = account(cleo.email);
  await signOn(taken);
  expect(await offerOf(taken)).toBeUndefined();
  await see(page, 'That account is already linked to somebody else.');

  const [first, second] = [
    await offerOf(account('a@elsewhere.example')),
    await offerOf(account('b@elsewhere.example')),
  ];
  expect((await post('oidc/offer', { offerId: first })).status()).toBe(410);
  await post('accept-invite', { token: await admin.invite(cleo) });
  expect((await post('oidc/offer', { offerId: second })).status()).toBe(410);
  expect((await bob.get(`/users/${bob.id}/sso-link`)).isLinked).toBe(false);
  expect(await bob.status('POST', '/auth/oidc/link', {}, { origin: server.url })).toBe(401);
});

test('an administrator unlinks a person, whose address does not link again', async () => {
  const [bob, cleo] = [await admin.addPerson('Boris'), await admin.addPerson('Cleo')];
  const claims = account(bob.email);
  await signOn(claims);
  for (const method of ['GET', 'DELETE'])
    expect(await cleo.status(method, `/users/${bob.id}/sso-link`)).toBe(403);
  const page = await openAs(admin, '/organisation/people');
  await choose(page, 'Options for Boris', 'Single sign-on');
  await button(page, 'Unlink').click();
  await toasted(page, 'Single sign-on is unlinked.');

  expect(await server.sql('SELECT FROM sign_ins WHERE user_id = $1', [bob.id])).toEqual([]);
  expect(await signOn(claims)).toBe('unlinked');
  expect(await admin.list(`/admin/audit-log?targetId=${bob.id}&action=user.sso_unlinked`)).toMatchObject([
    { actorUserId: admin.id, changes: { account: { from: bob.email, to: null } } },
  ]);
});

test("without passwords, an invite leads through the provider, and only the operator's link signs in", async () => {
  const bob = await admin.addPerson('Bob');
  const token = await admin.invite(bob);
  const visitor = new Client(withoutPasswords);
  expect(await visitor.status('POST', '/auth/sign-in', { email: bob.email, password: 'any' })).toBe(403);
  expect(await visitor.status('POST', '/auth/accept-invite', { token })).toBe(403);

  const page = await newPage();
  await page.goto(`${withoutPasswords.url}/invite#${token}`);
  await button(page, CONTINUE).click();
  expect(await finishAs(page, account('bob@private.example', { email_verified: false }))).toBeNull();
  await button(page, 'Link accounts').click();
  await button(page, /^Account: Bob/).waitFor();
  expect(await visitor.status('POST', '/auth/preview-invite', { token })).toBe(410);

  const recovery = node([MAIN, 'key', 'create', '--email', admin.email], withoutPasswords.env);
  await recovery.exited;
  const recoveryToken = /\/enter#(byi_[\w-]+)/.exec(recovery.stdout)![1];
  expect((await visitor.post('/auth/accept-invite', { token: recoveryToken })).user.id).toBe(admin.id);
});
