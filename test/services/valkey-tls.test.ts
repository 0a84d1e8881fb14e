import { newAdmin } from '../support/cast';
import { newCertificate } from '../support/certificate';
import { freePort } from '../support/process';
import { startRelay } from '../support/relay';
import { startServer } from '../support/server';
import { Valkey } from '../support/valkey';

test('rediss:// names the server that it wants, as a shared endpoint needs, and checks its certificate', async () => {
  const [{ certFile, keyFile }, tlsPort, valkey] = [
    newCertificate(),
    await freePort(),
    await Valkey.launch(),
  ];
  await valkey.stop();
  const files = ['--tls-cert-file', certFile, '--tls-key-file', keyFile];
  await valkey.start(['--tls-port', String(tlsPort), '--tls-auth-clients', 'no', ...files]);
  // The name travels in clear in the first message of the handshake.
  const port = await startRelay(tlsPort, (piece, isFirst) => {
    if (isFirst && !piece.includes('localhost')) throw new Error('No server name');
  });
  const REDIS_URL = `rediss://:${new URL(valkey.url).password}@localhost:${port}`;

  const trusting = await startServer({ REDIS_URL, RATE_LIMITS: 'on', NODE_EXTRA_CA_CERTS: certFile });
  const ada = await newAdmin(trusting);
  expect(await ada.status('GET', '/me')).toBe(200);

  const wary = await trusting.addNode({ NODE_EXTRA_CA_CERTS: undefined });
  expect(await ada.on(wary).status('GET', '/me')).toBe(503);
  await wary.stop();
  expect(wary.program.stderr).toContain('self-signed certificate');
});
