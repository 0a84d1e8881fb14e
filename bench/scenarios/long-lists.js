import { Cast } from '../support/cast.js';
import { runSql } from '../support/database.js';
import { makeMany, p50OfEach, round } from '../support/load.js';

const UNREAD = 10;

const ratioOf = ([largerMs, smallerMs]) => round(largerMs / smallerMs);

/** Gives the call that reads the top level of a channel whose one thread has this many replies. */
async function pageWithThread({ admin }, replies) {
  const channel = await admin('POST', '/conversations', { type: 'channel', name: `thread-${replies}` });
  const path = `/conversations/${channel.id}/messages`;
  const root = await admin('POST', path, { text: 'What shall we call it?' });
  await makeMany(replies, (n) => admin('POST', path, { text: `Idea ${n}`, parentMessageId: root.id }), 32);
  return async () => {
    const [{ replyCount }] = (await admin('GET', `${path}?topLevel=true`)).data;
    if (replyCount !== replies) throw new Error(`The root has ${replyCount} replies.`);
  };
}

/** Gives the call that lists a person's ten unread notifications, which lie behind this many read ones. */
async function unreadBehind(cast, readCount) {
  const [bot] = await cast.bots(1);
  const { ownerUserId } = await bot.owner('GET', `/bots/${bot.id}`);
  await runSql(cast.server, {
    text: `INSERT INTO notifications (id, created_at, user_id, type, facts, target_id, read_at)
           SELECT uuidv7(), now(), $1, 'api_key_created', '{"makerName": "Ada", "keyName": "Bench"}', $1,
                  CASE WHEN n > ${UNREAD} THEN now() END
           FROM generate_series(1, $2) n`,
    values: [ownerUserId, UNREAD + readCount],
  });
  return async () => {
    const { data } = await bot.owner('GET', '/notifications?unread=true');
    if (data.length < UNREAD) throw new Error(`Only ${data.length} are unread.`);
  };
}

/** Pages that must not slow down as what lies behind them grows. */
export async function longLists(server) {
  const cast = new Cast(server);
  const threads = [await pageWithThread(cast, 5000), await pageWithThread(cast, 500)];
  const notifications = [await unreadBehind(cast, 20_000), await unreadBehind(cast, 2000)];
  await runSql(server, 'ANALYZE');
  return {
    "a root's page, 5,000 replies against 500": ratioOf(await p50OfEach(...threads)),
    'unread, 20,000 read ones against 2,000': ratioOf(await p50OfEach(...notifications)),
  };
}
