import pg from 'pg';

/** Runs the statements in order on the server's own database. Each is SQL, or `{ text, values }`. */
export async function runSql(server, ...statements) {
  const database = new pg.Client(server.databaseUrl);
  await database.connect();
  for (const statement of statements) await database.query(statement);
  await database.end();
}
