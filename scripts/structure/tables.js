import { relative, sep } from 'node:path';
import { moduleOf } from './modules.js';

/** The queries that reach into another module's tables on purpose, because a second round trip would cost too much. */
const HOT_PATH_JOINS = {
  // A prompt reads only what it shows of hundreds of messages and their runs.
  'agents/hosting/prompt/history.sql.ts': ['agent_runs', 'messages'],
  // Every event is written, and every read is authorised, in one statement.
  'bots/events/event-log.sql.ts': ['bots'],
  'bots/events/event-reading.sql.ts': ['bots'],
  // The sidebar counts the unread messages of all of a person's conversations at once.
  'chat/conversations/unread.sql.ts': ['messages'],
  // A send locks, reads and advances its conversations in the same two round trips that store it.
  'chat/messages/writing/append.sql.ts': ['bots', 'conversations', 'members'],
  // The index follows the conversations' changes, and each match is checked against its message as it is now.
  'chat/search/indexing/indexing.sql.ts': ['conversations', 'messages'],
  'chat/search/search.sql.ts': ['messages'],
  // A delivery is queued with its event, and is read with its payload and its bot's present settings.
  'chat/webhooks/delivery-queue.sql.ts': ['bots', 'conversations', 'event_payloads', 'members'],
};

const TABLE_IN_SQL = /(?:\b(?:FROM|JOIN|INTO|UPDATE|USING|TABLE)\s+"?|\bprune\(\s*')(\w+)/g;

/** A table belongs to the module that declares its entity. Names each use of one in another module's raw SQL. */
export function tableFaults(root, sources) {
  const owners = new Map();
  for (const [file, source] of sources)
    for (const [, table] of source.matchAll(/@Entity\('(\w+)'/g)) owners.set(table, moduleOf(root, file));

  return [...sources].flatMap(([file, source]) => {
    const named = new Set([...source.matchAll(TABLE_IN_SQL)].map(([, table]) => table));
    const foreign = [...named].filter(
      (table) => owners.has(table) && owners.get(table) !== moduleOf(root, file),
    );
    const listed = HOT_PATH_JOINS[relative(root, file).replaceAll(sep, '/')] ?? [];
    return [
      ...foreign
        .filter((table) => !listed.includes(table))
        .map((table) => `${file} names ${table}, a table of ${owners.get(table)}`),
      ...listed
        .filter((table) => !foreign.includes(table))
        .map((table) => `${file} is listed as joining ${table}, and does not`),
    ];
  });
}
