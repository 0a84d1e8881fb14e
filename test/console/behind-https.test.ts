import { readFileSync } from 'node:fs';
import { newAdmin } from '../support/cast';
import { newCertificate } from '../support/certificate';
import { Minio } from '../support/minio';
import { documentedLocation, startNginx } from '../support/nginx';
import { freePort } from '../support/process';
import { startServer } from '../support/server';
import { eventually } from '../support/wait';
import { button, DESKTOP, field, link, message, newPage, savedBy } from './support/browser';

test('behind an HTTPS proxy, with files on S3: signing in, live messages, an upload and a download', async () => {
  const [minio, certificate] = [await Minio.launch(), newCertificate()];
  const [port, storePort] = [await freePort(), await freePort()];
  const [PUBLIC_URL, S3_PUBLIC_ENDPOINT] = [port, storePort].map((each) => `https://localhost:${each}`);
  const server = await startServer({ ...minio.env, PUBLIC_URL, S3_PUBLIC_ENDPOINT, TRUST_PROXY: '1' });
  await startNginx(port, documentedLocation(server.env.PORT!), certificate);
  await startNginx(storePort, documentedLocation(minio.port), certificate);
  const ada = await newAdmin(server);
  const echo = await ada.createBot();
  const channel = await ada.createChannel('team', [echo]);

  const page = await newPage({ ...DESKTOP, ignoreHTTPSErrors: true });
  const origins = new Set<string>();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  await page.goto((await ada.post(`/users/${ada.id}/invite`)).inviteUrl);
  await field(page, 'Password').fill('correct horse battery');
  await Promise.all([page.waitForResponse('**/api/v1/stream'), button(page, 'Continue').click()]);
  expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true }]);

  await link(page, /team/).first().click();
  await page.waitForURL(`**/${channel}`);
  await echo.say(channel, 'Through the proxy');
  await message(page, 'Through the proxy').waitFor();

  const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 300, height: 200 } });
  await page.locator('input[type=file]').setInputFiles([
    { name: 'corner.png', mimeType: 'image/png', buffer: picture },
    { name: 'отчёт.txt', mimeType: 'text/plain', buffer: Buffer.from('all green') },
  ]);
  await button(page, 'Send').click();
  const preview = button(page, 'Enlarge corner.png').locator('img');
  await eventually(async () => (await preview.evaluate((image: any) => image.naturalWidth)) === 300);
  const download = await savedBy(page, () => button(page, /^Download отчёт.txt/).click());
  expect([download.suggestedFilename(), readFileSync(await download.path(), 'utf8')]).toEqual([
    'отчёт.txt',
    'all green',
  ]);

  expect(origins).toEqual(new Set([PUBLIC_URL, S3_PUBLIC_ENDPOINT]));
  expect(await minio.keys()).toEqual([expect.stringMatching(/^files\//), expect.stringMatching(/^files\//)]);
});
