import { execFileSync } from 'node:child_process';
import { appendFileSync, chmodSync, copyFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { newAdmin } from '../support/cast';
import { Certificate, newCertificate } from '../support/certificate';
import { atEnd } from '../support/clean-up';
import { Env, freePort, node, Program, requireProgram, ROOT } from '../support/process';
import { emptyDatabase, Server, startServer } from '../support/server';
import { Site } from '../support/site';
import { eventually } from '../support/wait';
import { Postgres } from './faults/postgres';

const SECRET_KEY = 'a secret key for tests';

let postgres: Postgres, certificate: Certificate, sockets: string, direct: URL;

/** The PostgreSQL of these tests takes TCP only with TLS, as a provider's does, and has a socket. */
beforeAll(async () => {
  [postgres, certificate] = [await Postgres.launch(), newCertificate()];
  const admin = new pg.Pool({ connectionString: postgres.url });
  await admin.query(`CREATE ROLE "${userInfo().username}" LOGIN SUPERUSER`).finally(() => admin.end());
  await postgres.stop('SIGINT');

  const files = realpathSync(postgres.site.clusterDir);
  sockets = dirname(files);
  copyFileSync(certificate.certFile, join(files, 'server.crt'));
  copyFileSync(certificate.keyFile, join(files, 'server.key'));
  execFileSync('chown', [`--reference=${files}`, join(files, 'server.key')]);
  appendFileSync(join(files, 'postgresql.conf'), `ssl = on\nunix_socket_directories = '${sockets}'\n`);
  writeFileSync(
    join(files, 'pg_hba.conf'),
    'local all all trust\nhostssl all all 127.0.0.1/32 scram-sha-256\n',
  );
  await postgres.start();
  direct = new URL(postgres.url);
});

const overTcp = (query: string, host = 'localhost') => `${postgres.url.replace('127.0.0.1', host)}${query}`;

/** Runs the start's own check of a URL, which takes a fraction of a whole start. Gives `ok` or the refusal. */
async function outcome(url: string, env: Env = {}) {
  const script = `const { requireSuitable } = await import('./dist/src/platform/database/suitability.js');
    console.log(await requireSuitable(process.argv[1]).then(() => 'ok', (error) => error.message));`;
  const program = node(['--input-type=module', '--eval', script, url], env, { cwd: ROOT });
  await program.exited;
  return (program.stdout + program.stderr).trim();
}

/** Two nodes on the URL, of which one hears what is said on the other. */
async function expectToWork(DATABASE_URL: string) {
  const north = await startServer({ DATABASE_URL });
  const south = await north.addNode();
  const ada = await newAdmin(new Server(north.url, overTcp('?sslmode=no-verify'), north.dataDir));
  const channel = await ada.createChannel('team');
  const stream = await ada.on(south).stream('/stream');
  await ada.say(channel, 'Hello');
  await stream.frame(({ message }) => message?.text === 'Hello');
  expect(await Promise.all([north.stop(), south.stop()])).toEqual([0, 0]);
  expect(
    [...north.program.logLines, ...south.program.logLines].filter(({ level }) => level !== 'info'),
  ).toEqual([]);
}

describe('TLS', () => {
  test('sslmode=require works with a certificate that nobody vouches for', () =>
    expectToWork(overTcp('?sslmode=require')));

  test.each([
    ['', 'localhost', /^ok$/],
    ['?sslmode=prefer', 'localhost', /^ok$/],
    ['?sslmode=no-verify', 'localhost', /^ok$/],
    ['?sslmode=disable', 'localhost', /no encryption/],
    ['?sslmode=verify-full', 'localhost', /self-signed/],
    ['?sslmode=verify-ca', 'localhost', /self-signed/],
    ['?sslrootcert=system', 'localhost', /self-signed/],
    ['?sslmode=verify-full&sslrootcert=OURS', 'localhost', /^ok$/],
    ['?sslmode=verify-full&sslrootcert=OURS', '127.0.0.1', /does not match/],
    ['?sslmode=verify-ca&sslrootcert=OURS', '127.0.0.1', /^ok$/],
    ['?sslmode=require&sslrootcert=ANOTHER', 'localhost', /self-signed/],
  ])('%j on %s gives %s', async (query, host, expected) => {
    const withFiles = query
      .replace('OURS', certificate.certFile)
      .replace('ANOTHER', () => newCertificate().certFile);
    expect(await outcome(overTcp(withFiles, host))).toMatch(expected);
  });

  test('sslrootcert=system takes the authorities that Node trusts', async () => {
    const url = overTcp('?sslmode=verify-full&sslrootcert=system');
    expect(await outcome(url, { NODE_EXTRA_CA_CERTS: certificate.certFile })).toBe('ok');
  });

  test('a server without TLS suits prefer, and not require', async () => {
    const url = await emptyDatabase();
    expect(await outcome(`${url}?sslmode=prefer`)).toBe('ok');
    expect(await outcome(`${url}?sslmode=require`)).toContain('does not support SSL');
  });
});

describe('a Unix socket', () => {
  test('serves a URL with a user and no host', () =>
    expectToWork(`postgresql://botyard@/postgres?host=${sockets}&port=${direct.port}`));

  test("is entered as the system's user when the URL names none, and in its other spelling", async () => {
    expect(await outcome(`postgresql:///postgres?host=${sockets}&port=${direct.port}&sslmode=require`)).toBe(
      'ok',
    );
    expect(await outcome(`postgresql://${encodeURIComponent(sockets)}:${direct.port}/postgres`)).toBe('ok');
  });
});

describe('PgBouncer', () => {
  let pooled: string;

  beforeAll(async () => {
    requireProgram('pgbouncer');
    const [port, config] = [await freePort(), join(sockets, 'pgbouncer.ini')];
    const target = `host=${sockets} port=${direct.port} dbname=postgres user=botyard`;
    const lines = [
      '[databases]',
      ...['session', 'transaction'].map((mode) => `${mode} = ${target} pool_mode=${mode}`),
      '[pgbouncer]',
      'listen_addr = 127.0.0.1',
      `listen_port = ${port}`,
      'unix_socket_dir =',
      'auth_type = any',
    ];
    writeFileSync(config, lines.join('\n'));
    chmodSync(config, 0o644);
    // Like PostgreSQL, it refuses to run as root.
    const { uid, gid } = statSync(sockets);
    const pooler = new Program('pgbouncer', [config], {}, { uid, gid });
    atEnd(() => pooler.stop('SIGKILL'));
    await eventually(() => pooler.stderr.includes('process up'));
    pooled = `postgres://botyard@127.0.0.1:${port}`;
  });

  test('works in session mode', () => expectToWork(`${pooled}/session`));

  test('is refused in transaction mode, in one line that says what to do', async () => {
    const refusal = await (
      await Site.create()
    ).refusal([], { DATABASE_URL: `${pooled}/transaction`, SECRET_KEY });
    expect(refusal).toMatch(/^botyard: .*DATABASE_URL.*transaction mode.*Use session mode.*\n$/);
  });
});
