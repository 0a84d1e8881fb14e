import { hash, randomBytes, randomUUID } from 'node:crypto';
import { Answer, bearer, Client } from './client';
import { Server, sharedServer } from './server';

export const ALL_EVENTS = [
  'MESSAGE_CREATED',
  'MESSAGE_UPDATED',
  'MESSAGE_DELETED',
  'REACTION_ADDED',
  'REACTION_REMOVED',
  'MEMBER_JOINED',
  'MEMBER_LEFT',
];

export const idsOf = (things: { id: string }[]) => things.map(({ id }) => id);

export class Bot extends Client {
  private cursor = '';

  constructor(
    server: Server,
    readonly id: string,
    readonly token: string,
  ) {
    super(server, bearer(token));
  }

  join(conversationId: string) {
    return this.post(`/bot/conversations/${conversationId}/join`);
  }

  async say(conversationId: string, content: string, more: object = {}): Promise<string> {
    return (await this.post('/bot/messages', { conversation_id: conversationId, content, ...more }))
      .message_id;
  }

  async history(conversationId: string, query = ''): Promise<any[]> {
    return (await this.get(`/channels/${conversationId}/messages?${query}`)).messages;
  }

  /** The events since the last call, each with its `type`, `id` and parsed `data`. */
  async newEvents(waitSeconds = 0): Promise<{ type: string; id: string; data: any }[]> {
    const page = await this.get(`/bot/events?limit=500&wait=${waitSeconds}&cursor=${this.cursor}`);
    this.cursor = page.next_cursor;
    return page.events.map((event: any) => ({
      type: event.event_type,
      id: event.event_id,
      data: JSON.parse(event.payload_json),
    }));
  }
}

export class Person extends Client {
  constructor(
    server: Server,
    readonly id: string,
    readonly email: string,
    readonly key: string,
    readonly organisationId: string,
  ) {
    super(server, bearer(key));
  }

  /** A colleague with a key of their own. Only an administrator can add one. */
  async addPerson(name: string, role = 'member') {
    const email = `${randomUUID()}@example.com`;
    const { id } = await this.post('/users', { email, name, role });
    const { key } = await this.post('/api-keys', {
      name: 'Test',
      scope: role === 'admin' ? 'admin' : 'write',
      userId: id,
    });
    return new Person(this.server, id, email, key, this.organisationId);
  }

  /** This person with a new key of the given scope. */
  async withKey(scope: string, more: object = {}) {
    const { key } = await this.post('/api-keys', { name: 'Test', scope, ...more });
    return new Person(this.server, this.id, this.email, key, this.organisationId);
  }

  /** The token of a new sign-in link. Only an administrator can make one. */
  async invite(person: Person = this) {
    return new URL((await this.post(`/users/${person.id}/invite`)).inviteUrl).hash.slice(1);
  }

  /** A signed-in browser of this administrator or of a colleague, who sets `password` if one is given. */
  async signedIn(person: Person = this, password?: string) {
    const body = { token: await this.invite(person), password };
    return browserOf(this.server, await new Client(this.server).request('POST', '/auth/accept-invite', body));
  }

  async createBot(name = 'Echo', integration?: object) {
    const { id } = await this.post('/bots', { from: 'profile', name });
    if (integration) await this.patch(`/bots/${id}/integration`, integration);
    return new Bot(this.server, id, (await this.post(`/bots/${id}/token`)).token);
  }

  async createChannel(name: string, members: (Person | Bot)[] = [], visibility = 'public'): Promise<string> {
    const { id } = await this.post('/conversations', { type: 'channel', name, visibility });
    for (const member of members) {
      if (member instanceof Bot)
        await (visibility === 'public'
          ? member.join(id)
          : this.post(`/conversations/${id}/members`, { botId: member.id }));
      else await this.post(`/conversations/${id}/members`, { userId: member.id });
    }
    return id;
  }

  async openDm(peer: Person | Bot): Promise<string> {
    return (
      await this.post('/conversations', { type: 'dm', [peer instanceof Bot ? 'botId' : 'userId']: peer.id })
    ).id;
  }

  say(conversationId: string, text: string, more: object = {}) {
    return this.post(`/conversations/${conversationId}/messages`, { text, ...more });
  }

  /** Newest first. */
  messages(conversationId: string) {
    return this.list(`/conversations/${conversationId}/messages`);
  }
}

/** A client that sends an answer's cookie from the console's own origin. */
export function browserOf(server: Server, { headers }: Answer) {
  return new Client(server, { cookie: headers.getSetCookie()[0].split(';')[0], origin: server.url });
}

/** A version 7 UUID like the server's own, by which lists are ordered. */
function risingId() {
  const time = Date.now().toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

/**
 * The administrator of a fresh organisation without channels. It is seeded with SQL because
 * `botyard org create`, which has tests of its own, takes a second to start.
 */
export async function newAdmin(server: Server = sharedServer, name = 'Ada') {
  const [organisationId, id] = [randomUUID(), risingId()];
  const email = `${id}@example.com`;
  const key = `byk_${randomBytes(32).toString('base64url')}`;
  await server.sql(
    `WITH organisation AS (INSERT INTO organisations (id, created_at, name) VALUES ($1, now(), 'Test')),
          person AS (INSERT INTO users (id, created_at, organisation_id, email, name, role, is_active)
                     VALUES ($2, now(), $1, $3, $4, 'admin', true))
     INSERT INTO api_keys (id, created_at, organisation_id, user_id, name, scope, hash, prefix)
     VALUES ($6, now(), $1, $2, 'Test', 'admin', $5, 'byk_')`,
    [organisationId, id, email, name, hash('sha256', key, 'base64url'), risingId()],
  );
  return new Person(server, id, email, key, organisationId);
}
