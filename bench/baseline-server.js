// The floor for a durable send: node:http, pg and one statement, with no authentication, validation or events.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
await pool.query(`
  CREATE SCHEMA baseline;
  CREATE TABLE baseline.rooms AS SELECT id, 0 AS last_index FROM generate_series(0, 199) id;
  ALTER TABLE baseline.rooms ADD PRIMARY KEY (id);
  CREATE TABLE baseline.messages (room integer, index integer, text text, PRIMARY KEY (room, index))`);

const SEND = `WITH room AS (UPDATE baseline.rooms SET last_index = last_index + 1 WHERE id = $1 RETURNING *)
              INSERT INTO baseline.messages SELECT id, last_index, $2 FROM room RETURNING index`;

createServer(async (request, response) => {
  const { room, content } = await json(request);
  const { rows } = await pool.query({ name: 'send', text: SEND, values: [room, content] });
  response.end(JSON.stringify(rows[0]));
}).listen(Number(process.env.PORT), '127.0.0.1', () => console.log('ready'));
