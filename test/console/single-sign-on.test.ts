import { randomUUID } from 'node:crypto';
import { Page } from 'playwright-core';
import { newAdmin, Person } from '../support/cast';
import { atEnd } from '../support/clean-up';
import { bearer, Client } from '../support/client';
import { freePort, MAIN, node, ROOT } from '../support/process';
import { OwnServer, startServer } from '../support/server';
import {
  accessibilityFaults,
  button,
  choose,
  field,
  link,
  newPage,
  openAs,
  PHONE,
  see,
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
  expect([await signOn(claims), await signOn(account(claims.email))]).toEqual(['deactivated', 'deactivated']);
});

test('somebody who is signed in links an account with any address', async () => {
  const bob = await admin.addPerson('Bob');
  const claims = account('bob@elsewhere.example', { email_verified: false });
  const page = await openAs(bob, '/inbox', { admin });
  await choose(page, /^Account:/, 'Link single sign-on');
  await finishAs(page, claims);
  expect(await signOn(claims)).toBe(bob.id);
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
  expect(await finishAs(page, account('bob@private.example', { email_verified: false }))).toBe(bob.id);
  expect(await visitor.status('POST', '/auth/preview-invite', { token })).toBe(410);

  const recovery = node([MAIN, 'key', 'create', '--email', admin.email], withoutPasswords.env);
  await recovery.exited;
  const recoveryToken = /\/enter#(byi_[\w-]+)/.exec(recovery.stdout)![1];
  expect((await visitor.post('/auth/accept-invite', { token: recoveryToken })).user.id).toBe(admin.id);
});
