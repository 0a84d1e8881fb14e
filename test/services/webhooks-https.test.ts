import { newAdmin } from '../support/cast';
import { Certificate, newCertificate } from '../support/certificate';
import { newestDelivery, Receiver, reply } from '../support/receiver';
import { OwnServer, startServer } from '../support/server';

let trusted: Certificate, server: OwnServer;

beforeAll(async () => {
  trusted = newCertificate();
  server = await startServer({ WEBHOOK_ALLOW_PRIVATE: 'true', NODE_EXTRA_CA_CERTS: trusted.certFile });
});

async function sayHello(certificate: Certificate, host: string) {
  const ada = await newAdmin(server);
  const echo = await ada.createBot();
  const receiver = await Receiver.start(reply(200), certificate);
  await receiver.serve(ada, echo, `https://${host}:${receiver.port}/hook`);
  await ada.say(await ada.openDm(echo), 'Hello');
  return { receiver, delivery: await newestDelivery(ada, echo, { attempts: 1 }) };
}

test('a receiver with a valid certificate gets the signed event', async () => {
  const { receiver, delivery } = await sayHello(trusted, 'localhost');
  expect(delivery).toMatchObject({ state: 'delivered', responseStatus: 200 });
  expect([receiver.texts, receiver.verifies(receiver.received[0])]).toEqual([['Hello'], true]);
});

test.each([
  ['that nobody vouches for', newCertificate, 'localhost', 'SELF_SIGNED'],
  ['for another name', () => trusted, '127.0.0.1', 'ALTNAME'],
])(
  'a receiver with a certificate %s gets nothing, and its owner sees why',
  async (_fault, certificate, host, cause) => {
    const { receiver, delivery } = await sayHello(certificate(), host);
    expect(delivery).toMatchObject({
      state: 'pending',
      responseStatus: null,
      error: expect.stringContaining(cause),
    });
    expect(receiver.received).toEqual([]);
  },
);
