import type { ClientBase } from 'pg';
import { uploadKeyOf } from './stores/file-store.js';

/** While a session holds this advisory lock, the clean-up removes no confirmed bytes. */
export const KEEP_OBJECTS_LOCK = 7_204_004;

/** Call it before taking a snapshot: the bytes of its confirmed files then stay until the session ends. */
export async function holdObjects(client: ClientBase): Promise<void> {
  await client.query(`SELECT pg_advisory_lock(${KEEP_OBJECTS_LOCK})`);
}

/** The objects that the files of the client's snapshot own. One that is not confirmed may have no bytes. */
export async function* ownedObjects(
  client: ClientBase,
): AsyncGenerator<{ key: string; isConfirmed: boolean }> {
  await client.query(
    "DECLARE owned CURSOR FOR SELECT id, storage_key AS key FROM files WHERE status <> 'discarded'",
  );
  for (;;) {
    const { rows } = await client.query<{ id: string; key: string | null }>('FETCH 1000 FROM owned');
    if (rows.length === 0) return;
    yield* rows.map(({ id, key }) => ({ key: key ?? uploadKeyOf(id), isConfirmed: key !== null }));
  }
}
