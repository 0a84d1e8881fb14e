import { Bot, newAdmin } from '../support/cast';
import { bearer, Client } from '../support/client';
import { download, upload } from '../support/files';
import { documentedLocation, startNginx } from '../support/nginx';
import { freePort } from '../support/process';
import { OwnServer, Server, startServer } from '../support/server';
import { times } from '../support/wait';

async function proxy(port: number, location: string, behind: OwnServer) {
  await startNginx(port, location);
  return new Server(`http://127.0.0.1:${port}`, behind.databaseUrl, behind.dataDir);
}

test('through a default nginx, each frame of a stream arrives by itself', async () => {
  // No ping and no later frame comes to push a buffered one out.
  const server = await startServer({ STREAM_PING_SECONDS: '3600' });
  const location = `location / { proxy_pass http://127.0.0.1:${server.env.PORT}; }`;
  const ada = await newAdmin(await proxy(await freePort(), location, server));
  const echo: Bot = await ada.createBot();
  const dm = await ada.openDm(echo);
  const [botStream, personStream] = [await echo.stream('/bot/stream'), await ada.stream('/stream')];
  expect(botStream.response.headers.server).toMatch(/^nginx/);

  for (const text of ['One', 'Two', 'Three']) {
    await ada.say(dm, text);
    await botStream.frame((frame) => frame.text === text);
    await personStream.frame((frame) => frame.message?.text === text);
  }
  expect([botStream.hasEnded, personStream.hasEnded]).toEqual([false, false]);
});

test('the configuration in the docs carries large files, and a client cannot choose its address', async () => {
  const port = await freePort();
  const server = await startServer({
    PUBLIC_URL: `http://127.0.0.1:${port}`,
    TRUST_PROXY: '1',
    RATE_LIMITS: 'on',
    RATE_LIMIT_FAILED_AUTH: '2',
  });
  const front = await proxy(port, documentedLocation(server.env.PORT!), server);
  const ada = await newAdmin(front);
  const channel = await ada.createChannel('team');
  const bytes = Buffer.alloc(5_000_000, 'Botyard');
  const file = await upload(ada, channel, 'large.bin', bytes);
  expect((await download(ada, channel, file)).bytes.equals(bytes)).toBe(true);

  const statusesAt = async (at: Server) => {
    const stranger = new Client(at, bearer('byk_mistyped'));
    const claiming = (index: number) => ({ 'x-forwarded-for': `192.0.2.${index}` });
    return (
      await Promise.all(times(3, (index) => stranger.status('GET', '/me', undefined, claiming(index))))
    ).sort();
  };
  expect(await statusesAt(front)).toEqual([401, 401, 429]);
  // Here the test stands in the proxy's place, and is believed.
  expect(await statusesAt(server)).toEqual([401, 401, 401]);
});
