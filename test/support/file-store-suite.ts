import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { parse } from 'content-disposition';
import fc from 'fast-check';
import pg from 'pg';
import { Bot, newAdmin, Person } from './cast';
import { askToDownload, confirm, download, PDF, png, put, startUpload, upload } from './files';
import { OwnServer } from './server';
import { eventually, times } from './wait';

/** More than confirm inspects, so that the largest files are longer than their start. */
export const MAX_BYTES = 2 * 1024 * 1024;

export interface StoreUnderTest {
  /** Started with `FILE_MAX_BYTES` at `MAX_BYTES`. */
  server: OwnServer;
  keys: () => Promise<string[]>;
  breakDown: () => Promise<unknown>;
  recover: () => Promise<unknown>;
}

/** A PUT that has sent all but its last byte. */
export async function unfinishedPut(url: string, bytes: Buffer) {
  const sending = request(url, { method: 'PUT', agent: false, headers: { 'content-length': bytes.length } });
  const status = once(sending, 'response').then(
    ([response]) => response.resume().statusCode,
    () => 'cut off',
  );
  await new Promise((resolve) => sending.write(bytes.subarray(0, -1), resolve));
  return {
    finish: () => (sending.end(bytes.subarray(-1)), status),
    cutOff: () => (sending.destroy(), status),
  };
}

/** What must hold whichever store keeps the bytes. */
export function fileStoreSuite(open: () => Promise<StoreUnderTest>) {
  let store: StoreUnderTest, server: OwnServer, ada: Person, echo: Bot, dm: string;

  beforeAll(async () => {
    store = await open();
    server = store.server;
    ada = await newAdmin(server);
    echo = await ada.createBot();
    dm = await ada.openDm(echo);
  });

  // No test may leave behind a byte that the clean-up cannot find.
  afterEach(async () => {
    await server.sql("UPDATE files SET status = 'discarded'");
    await server.sql('UPDATE loose_objects SET due_at = now()');
    await holdsOnly(0);
  });

  const holdsOnly = (count: number) =>
    eventually(async () => {
      expect(await store.keys()).toEqual(times(count, () => expect.stringMatching(/^files\//)));
      return true;
    });
  const contentOf = async (id: string) => (await download(echo, dm, id)).bytes;
  const age = (id: string, hours: number) =>
    server.sql('UPDATE files SET created_at = now() - make_interval(hours => $2) WHERE id = $1', [id, hours]);
  const confirmsWaiting = (count: number) =>
    eventually(async () => {
      const waiting = await server.sql(
        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'",
      );
      return waiting.length === count;
    });

  /** Stops confirms of a file between their copy and their commit, and gives the function that lets them go. */
  async function holdBack(id: string) {
    const client = new pg.Client(server.databaseUrl);
    await client.connect();
    await client.query('BEGIN');
    await client.query('SELECT FROM files WHERE id = $1 FOR UPDATE', [id]);
    return () => client.end();
  }

  test("a bot's report reaches a person, under its own name", async () => {
    const name = 'Отчёт за март.pdf';
    const declared = {
      conversation_id: dm,
      file_name: name,
      file_size: 1_048_576,
      mime_type: 'application/pdf',
    };
    const started = await echo.post('/bot/files/upload_sessions', declared);
    const { file_id, created_at_unix } = started.file;
    const file = {
      ...declared,
      file_id,
      message_id: '',
      file_type: 'document',
      created_at_unix,
      width: 0,
      height: 0,
    };
    expect(started).toEqual({
      ok: true,
      upload: {
        file_id,
        upload_url: expect.stringMatching(/^http:/),
        method: 'PUT',
        headers: { 'Content-Type': 'application/pdf' },
        expires_at: expect.any(Number),
      },
      file: { ...file, status: 'uploading' },
    });
    expect(started.upload.expires_at - created_at_unix).toBeGreaterThanOrEqual(300);
    expect(started.upload.expires_at).toBeLessThanOrEqual(Date.now() / 1000 + 300);

    expect(await put(started.upload.upload_url, PDF, started.upload.headers)).toBe(200);
    const ready = { ...file, status: 'ready', file_size: PDF.length };
    expect((await confirm(echo, dm, file_id)).body).toEqual({ ok: true, file: ready });
    expect((await confirm(echo, dm, file_id)).body).toEqual({ ok: true, file: ready });

    const message_id = await echo.say(dm, 'Отчёт готов', { attachments: [{ file_id }] });
    expect((await askToDownload(echo, dm, file_id)).body).toEqual({
      ok: true,
      file_id,
      download_url: expect.stringMatching(/^http:/),
      expires_at: expect.any(Number),
      file: { ...ready, message_id },
    });
    const { bytes, headers } = await download(ada, dm, file_id);
    expect(bytes).toEqual(PDF);
    expect(headers.get('content-type')).toBe('application/pdf');
    expect(headers.get('x-content-type-options')).toBe('nosniff');
    expect(parse(headers.get('content-disposition')!)).toEqual({
      type: 'attachment',
      parameters: { filename: name },
    });
    await holdsOnly(1);
  });

  test("a person's picture reaches a bot, with its type and size found", async () => {
    const id = await upload(ada, dm, 'chart', png(640, 480));
    await ada.say(dm, '', { fileIds: [id] });
    expect((await echo.history(dm))[0].attachments).toMatchObject([
      { file_id: id, file_type: 'image', mime_type: 'image/png', width: 640, height: 480 },
    ]);
    const { bytes, headers } = await download(echo, dm, id);
    expect(bytes).toEqual(png(640, 480));
    expect(headers.get('content-type')).toBe('image/png');
    expect(headers.get('content-disposition')).toBe('inline; filename="chart"');
  });

  test('any name survives the download, and adds no header or folder', async () => {
    const nameOnDownload = async (name: string) => {
      const { headers } = await download(echo, dm, await upload(echo, dm, name));
      return parse(headers.get('content-disposition')!).parameters.filename;
    };
    const names = fc
      .string({ unit: 'grapheme', minLength: 1, maxLength: 20 })
      .filter((name) => name === name.trim() && !/[\p{Cc}/\\]/u.test(name));
    const examples = ['café.txt', '报告 📈.txt', 'a "b"; c=%41 + d&e#f?.txt', '📈'.repeat(255)];
    await fc.assert(
      fc.asyncProperty(names, async (name) => (await nameOnDownload(name)) === name),
      { seed: 1, numRuns: 15, examples: examples.map((name): [string] => [name]) },
    );
    expect(await nameOnDownload('../a\\b\r\nSet-Cookie: c')).toBe('.._a_b__Set-Cookie: c');
  });

  test.each([
    ['text/html', 'application/octet-stream'],
    ['TEXT/HTML; charset=utf-8', 'application/octet-stream'],
    ['application/xhtml+xml', 'application/octet-stream'],
    ['image/svg+xml', 'application/octet-stream'],
    ['text/javascript', 'application/octet-stream'],
    ['text/plain; a=b, text/html', 'application/octet-stream'],
    ['application/octet-stream', 'application/octet-stream'],
    ['image/png', 'image/png'],
  ])('markup declared as %s is saved and never run', async (declared, served) => {
    const { id, url } = await startUpload(echo, dm, 'page.html', 1, declared);
    const markup =
      '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>alert(1)</script></svg>';
    await put(url, markup, { 'content-type': 'text/html', 'content-disposition': 'inline' });
    await confirm(echo, dm, id);
    const { headers } = await download(echo, dm, id);
    expect(headers.get('content-type')).toBe(served);
    expect(headers.get('content-disposition')).toBe('attachment; filename="page.html"');
    expect(headers.get('x-content-type-options')).toBe('nosniff');
  });

  test('a download can be read in ranges', async () => {
    const id = await upload(echo, dm, 'digits.txt', '0123456789');
    const part = await download(echo, dm, id, { range: 'bytes=2-5' });
    expect([part.status, String(part.bytes)]).toEqual([206, '2345']);
    expect(part.headers.get('content-range')).toBe('bytes 2-5/10');
    expect(String((await download(echo, dm, id, { range: 'bytes=-3' })).bytes)).toBe('789');
    expect((await download(echo, dm, id, { range: 'bytes=10-' })).status).toBe(416);
  });

  test('confirm needs bytes, and works once they come', async () => {
    const { id, url } = await startUpload(echo, dm);
    const refusal = { status: 400, body: { error: expect.stringContaining('no bytes') } };
    expect(await confirm(echo, dm, id)).toMatchObject(refusal);
    await put(url, '');
    expect(await confirm(echo, dm, id)).toMatchObject(refusal);
    await put(url, 'A draft');
    await put(url, 'Final', { 'content-type': 'application/x-www-form-urlencoded' });
    expect((await confirm(echo, dm, id)).body.file.file_size).toBe(5);
    expect(String(await contentOf(id))).toBe('Final');
  });

  test('a file may reach the limit, and one byte more leaves nothing, confirmed or not', async () => {
    const largest = randomBytes(MAX_BYTES);
    expect((await contentOf(await upload(echo, dm, 'largest', largest))).equals(largest)).toBe(true);

    const [confirmed, forgotten] = [await startUpload(echo, dm), await startUpload(echo, dm)];
    for (const { url } of [forgotten, confirmed]) await put(url, Buffer.alloc(MAX_BYTES + 1));
    expect((await confirm(echo, dm, confirmed.id)).status).toBe(400);
    await holdsOnly(1);
  });

  test('an upload that is cut off leaves nothing, and can be sent again', async () => {
    const { id, url } = await startUpload(echo, dm);
    expect(await (await unfinishedPut(url, randomBytes(MAX_BYTES))).cutOff()).toBe('cut off');
    expect((await confirm(echo, dm, id)).status).toBe(400);
    await holdsOnly(0);
    await put(url, 'Whole');
    expect((await confirm(echo, dm, id)).status).toBe(200);
  });

  test('a PUT that is in flight during confirm, or comes after it, changes nothing and is removed', async () => {
    const { id, url } = await startUpload(echo, dm);
    await put(url, 'Approved');
    const inFlight = await unfinishedPut(url, Buffer.from('Swapped in flight'));
    const { body } = await confirm(echo, dm, id);
    await inFlight.finish();
    await put(url, 'Swapped afterwards');

    expect((await confirm(echo, dm, id)).body).toEqual(body);
    expect(String(await contentOf(id))).toBe('Approved');
    await holdsOnly(1);
  });

  test('of two confirms that saw different bytes, one wins and both report it', async () => {
    const { id, url } = await startUpload(echo, dm);
    const release = await holdBack(id);
    const confirms = [];
    for (const bytes of [png(1, 1), PDF]) {
      await put(url, bytes);
      confirms.push(confirm(echo, dm, id));
      await confirmsWaiting(confirms.length);
    }
    await release();

    const [first, second] = await Promise.all(confirms);
    expect(first.body.file).toMatchObject({ status: 'ready', mime_type: 'image/png', width: 1 });
    expect(second.body).toEqual(first.body);
    expect(await contentOf(id)).toEqual(png(1, 1));
    await holdsOnly(1);
  });

  test('under any mix of concurrent PUTs and confirms, a file is one whole upload and stays it', async () => {
    const version = (number: number) => Buffer.alloc(number * 40_000, number);
    const steps = fc.array(fc.option(fc.integer({ min: 2, max: 9 }), { freq: 2 }), {
      minLength: 3,
      maxLength: 8,
    });
    const property = fc.asyncProperty(steps, async (versions) => {
      const { id, url } = await startUpload(echo, dm);
      await put(url, version(1));
      const confirmAndRead = async () => {
        const answer = await confirm(echo, dm, id);
        expect(answer).toMatchObject({ status: 200 });
        const bytes = await contentOf(id);
        expect(bytes.equals(version(bytes[0]))).toBe(true);
        expect(answer.body.file.file_size).toBe(bytes.length);
        return bytes[0];
      };
      const seen = await Promise.all(
        versions.map((number) => (number ? put(url, version(number)).then(() => []) : confirmAndRead())),
      );
      expect(new Set([...seen.flat(), await confirmAndRead()]).size).toBe(1);
    });
    await fc.assert(property, { seed: 2, numRuns: 12 });
  });

  test('a crash in the middle of a PUT and of a confirm loses nothing and leaks nothing', async () => {
    const { id, url } = await startUpload(echo, dm);
    await put(url, 'Survivor');
    const inFlight = await unfinishedPut(url, randomBytes(MAX_BYTES));
    const release = await holdBack(id);
    const lost = confirm(echo, dm, id).catch(() => 'lost');
    await confirmsWaiting(1);
    await server.stop('SIGKILL');
    await Promise.all([release(), inFlight.cutOff()]);
    expect(await lost).toBe('lost');

    await server.start();
    expect((await confirm(echo, dm, id)).status).toBe(200);
    await holdsOnly(2);
    await server.sql('UPDATE loose_objects SET due_at = now()');
    await holdsOnly(1);
    expect(String(await contentOf(id))).toBe('Survivor');
  });

  test('a confirm whose copy the clean-up has taken does not succeed', async () => {
    const { id, url } = await startUpload(echo, dm);
    await put(url, 'Slow');
    const release = await holdBack(id);
    const slow = confirm(echo, dm, id);
    await confirmsWaiting(1);
    await server.sql("UPDATE loose_objects SET due_at = now() + interval '30 seconds'");
    await release();
    expect((await slow).status).toBe(503);
    expect((await confirm(echo, dm, id)).status).toBe(200);
  });

  test('deleting a message takes its files, from URLs given before too', async () => {
    const id = await upload(ada, dm);
    const message = await ada.say(dm, 'Oops', { fileIds: [id] });
    const { url } = await askToDownload(echo, dm, id);
    await ada.delete(`/messages/${message.id}`);

    for (const speaker of [ada, echo]) expect((await askToDownload(speaker, dm, id)).status).toBe(404);
    expect((await confirm(ada, dm, id)).status).toBe(404);
    await holdsOnly(0);
    expect((await fetch(url)).status).toBe(404);
  });

  test('files that are not attached go after 24 hours, and no others', async () => {
    const [attached, recent, unattached] = await Promise.all(times(3, () => upload(echo, dm)));
    await echo.say(dm, 'Kept', { attachments: [{ file_id: attached }] });
    const [pending, abandoned] = [await startUpload(echo, dm), await startUpload(echo, dm)];
    for (const { url } of [pending, abandoned]) await put(url, 'Unconfirmed');
    for (const id of [recent, pending.id]) await age(id, 23);
    for (const id of [attached, unattached, abandoned.id]) await age(id, 25);

    await eventually(async () => (await store.keys()).length === 3);
    for (const id of [unattached, abandoned.id]) expect((await confirm(echo, dm, id)).status).toBe(404);
    expect((await confirm(echo, dm, pending.id)).status).toBe(200);
    for (const id of [attached, recent]) expect(String(await contentOf(id))).toBe('Some notes');
  });

  test('an altered URL is refused', async () => {
    const [mine, other] = [await startUpload(echo, dm), await startUpload(echo, dm)];
    const urls = await Promise.all(
      times(2, async () => (await askToDownload(echo, dm, await upload(echo, dm))).url),
    );
    const alterations = (url: string, otherUrl: string) => [
      url.replace(/(signature=)(.)/i, (_, name, first) => name + (first === 'a' ? 'b' : 'a')),
      url.replace(/expires=/i, '$&1'),
      `${otherUrl.split('?')[0]}?${url.split('?')[1]}`,
      url.split('?')[0],
    ];
    for (const url of alterations(mine.url, other.url)) expect(await put(url, 'Forged')).toBe(403);
    for (const url of alterations(urls[0], urls[1])) expect((await fetch(url)).status).toBe(403);

    // Neither kind of URL does the other's work.
    await put(mine.url, 'Unconfirmed');
    expect([403, 404]).toContain((await fetch(mine.url)).status);
    expect([403, 404]).toContain(await put(urls[0], 'Forged'));
    expect(await (await fetch(urls[0])).text()).toBe('Some notes');
  });

  test('an expired URL is refused', async () => {
    const hasty = new Bot(await server.addNode({ FILE_URL_TTL_SECONDS: '1' }), echo.id, echo.token);
    const { url: uploadUrl } = await startUpload(hasty, dm);
    const { url, body } = await askToDownload(hasty, dm, await upload(echo, dm));
    await eventually(() => Date.now() / 1000 > body.expires_at + 1);

    const refusal = await fetch(url);
    expect([refusal.status, await refusal.text()]).toEqual([403, expect.stringContaining('expired')]);
    expect(await put(uploadUrl, 'Late')).toBe(403);
    await (hasty.server as OwnServer).stop();
  });

  test('a browser may upload from the console, by whatever name it opened it', async () => {
    const { url } = await startUpload(ada, dm);
    const policy = (await fetch(server.url)).headers.get('content-security-policy');
    expect(policy).toContain(`connect-src 'self' ${new URL(url).origin};`);
    const origin = 'http://botyard.test';
    const headers = {
      origin,
      'access-control-request-method': 'PUT',
      'access-control-request-headers': 'content-type',
    };
    const preflight = await fetch(url, { method: 'OPTIONS', headers });
    const sent = await fetch(url, { method: 'PUT', body: 'Hello', headers: { origin } });
    expect(preflight.headers.get('access-control-allow-methods')).toContain('PUT');
    for (const answer of [preflight, sent])
      expect(['*', origin]).toContain(answer.headers.get('access-control-allow-origin'));
  });

  test('while the store is down confirm is 503 and chat goes on; then all catches up', async () => {
    const { id, url } = await startUpload(echo, dm);
    await put(url, 'Patient');
    const message = await ada.say(dm, '', { fileIds: [await upload(ada, dm)] });
    await store.breakDown();
    try {
      expect(await confirm(echo, dm, id)).toMatchObject({
        status: 503,
        body: { code: 'unavailable', error: expect.stringContaining('file store') },
      });
      await ada.delete(`/messages/${message.id}`);
      await eventually(
        async () => (await server.sql('SELECT FROM files WHERE message_id = $1', [message.id])).length === 0,
      );
    } finally {
      await store.recover();
    }
    expect((await confirm(echo, dm, id)).status).toBe(200);
    await eventually(async () => {
      await server.sql('UPDATE loose_objects SET due_at = now()');
      return (await store.keys()).length === 1;
    });
    expect(server.program.stderr).not.toContain('"level":"error"');
  });
}
