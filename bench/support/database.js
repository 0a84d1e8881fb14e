import pg from 'pg';

/** Runs the statements in order on the server's own database, and gives the last one's rows. Each is SQL, or `{ text, values }`. */
export async function runSql(server, ...statements) {
  const database = new pg.Client(server.databaseUrl);
  await database.connect();
  let rows;
  for (const statement of statements) ({ rows } = await database.query(statement));
  await database.end();
  return rows;
}
