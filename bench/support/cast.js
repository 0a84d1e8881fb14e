import { client, makeMany } from './load.js';

const BOTS_PER_OWNER = 50;

/** Makes people, bots and channels through the API. */
export class Cast {
  constructor(server) {
    this.server = server;
    this.admin = client(server.port, server.adminKey);
  }

  /** Bots with `id`, `call` and `owner`. */
  async bots(count) {
    const owners = await makeMany(Math.ceil(count / BOTS_PER_OWNER), async () => {
      const { id } = await this.admin('POST', '/users', {
        email: `${crypto.randomUUID()}@example.com`,
        name: 'Owner',
      });
      const { key } = await this.admin('POST', '/api-keys', { name: 'Bench', scope: 'write', userId: id });
      return client(this.server.port, key);
    });
    return makeMany(count, async (index) => {
      const owner = owners[index % owners.length];
      const { id } = await owner('POST', '/bots', { from: 'profile', name: `Bot ${index}` });
      return { id, owner, call: client(this.server.port, (await owner('POST', `/bots/${id}/token`)).token) };
    });
  }

  channels(count, botsIn) {
    return makeMany(count, async (index) => {
      const { id } = await this.admin('POST', '/conversations', { type: 'channel', name: `room-${index}` });
      for (const bot of botsIn(index)) await bot.call('POST', `/bot/conversations/${id}/join`);
      return id;
    });
  }

  /** 200 channels, each with the sender and one of ten listening bots, so that every send also logs an event. */
  async busyRooms() {
    const [sender, ...listeners] = await this.bots(11);
    const rooms = await this.channels(200, (index) => [sender, listeners[index % listeners.length]]);
    return { sender, listeners, rooms, send: (n) => say(sender, rooms[n % rooms.length], n) };
  }
}

export function say(bot, conversationId, n) {
  return bot.call('POST', '/bot/messages', {
    conversation_id: conversationId,
    content: `Build ${n} has passed all of its checks`,
  });
}
