import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { IncomingWebhook } from '@slack/webhook';
import { alertsChannel } from '../support/alerts';
import { atEnd } from '../support/clean-up';
import { freePort, Program, requireProgram, scratchFolder } from '../support/process';
import { eventually } from '../support/wait';

test("Slack's own client posts, and reads a refusal", async () => {
  const { ada, path, id, url, posted } = await alertsChannel();
  const webhook = new IncomingWebhook(url, { username: 'CI', icon_emoji: ':ghost:' });
  const text = { type: 'mrkdwn' as const, text: '<https://example.com/7|Build 7> *passed*' };
  expect(await webhook.send({ blocks: [{ type: 'section', text }] })).toEqual({ text: 'ok' });
  expect(await posted()).toMatchObject([
    { displayName: 'CI', text: '[Build 7](https://example.com/7) **passed**' },
  ]);

  await ada.delete(`${path}/${id}`);
  await expect(webhook.send('Again')).rejects.toMatchObject({ code: 'slack_webhook_http_error' });
});

test("Alertmanager's Slack receiver tells of an alert and of its end", async () => {
  requireProgram('prometheus-alertmanager');
  const { url, posted } = await alertsChannel();
  const folder = scratchFolder();
  const receiver = {
    api_url: url,
    channel: '#ignored',
    send_resolved: true,
    text: '{{ .CommonAnnotations.summary }}',
  };
  const config = {
    route: { receiver: 'chat', group_by: ['alertname'], group_wait: '0s', group_interval: '1s' },
    receivers: [{ name: 'chat', slack_configs: [receiver] }],
  };
  writeFileSync(join(folder, 'config.yml'), JSON.stringify(config));
  const address = `127.0.0.1:${await freePort()}`;
  const alertmanager = new Program('prometheus-alertmanager', [
    `--config.file=${join(folder, 'config.yml')}`,
    `--storage.path=${folder}`,
    `--web.listen-address=${address}`,
    '--web.external-url=http://alerts.example',
    '--cluster.listen-address=',
  ]);
  atEnd(() => alertmanager.stop().then(() => rmSync(folder, { recursive: true })));

  async function tell(count: number, more: object = {}) {
    const alert = { labels: { alertname: 'DiskFull' }, annotations: { summary: '*db1* is full' }, ...more };
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify([alert]),
    };
    await eventually(async () => (await fetch(`http://${address}/api/v2/alerts`, request)).ok);
    await eventually(async () => (await posted()).length === count);
    return (await posted())[0];
  }

  const link = '(http://alerts.example/#/alerts?receiver=chat)';
  expect(await tell(1)).toMatchObject({
    displayName: 'Alertmanager',
    text: `> 🔴 **[[FIRING:1] DiskFull]${link}**\n> \n> **db1** is full`,
  });
  expect((await tell(2, { endsAt: new Date() })).text).toContain('🟢 **[[RESOLVED] DiskFull]');
});
