import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { once } from 'node:events';
import { join } from 'node:path';
import { Certificate } from './certificate';
import { atEnd } from './clean-up';
import { Program, requireProgram, ROOT, scratchFolder } from './process';
import { eventually } from './wait';

/** The `location` that the docs give, in front of another port. */
export function documentedLocation(port: number | string) {
  const page = readFileSync(join(ROOT, 'docs/operations.md'), 'utf8');
  return /```nginx\n([^`]+)```/.exec(page)![1].replace('3000', String(port));
}

/** Runs nginx with this `location` and otherwise its built-in defaults, until the test file ends. */
export async function startNginx(port: number, location: string, tls?: Certificate) {
  requireProgram('nginx');
  const folder = scratchFolder();
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (use) => `${use}_temp_path ${use};`,
  );
  const withTls = tls ? `ssl; ssl_certificate ${tls.certFile}; ssl_certificate_key ${tls.keyFile}` : '';
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; pid nginx.pid; events {}
     http { access_log off; ${scratch.join(' ')} server { listen 127.0.0.1:${port} ${withTls}; ${location} } }`,
  );
  const nginx = new Program('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
  atEnd(() => nginx.stop().then(() => rmSync(folder, { recursive: true })));
  await eventually(() => !nginx.isRunning || once(connect(port, '127.0.0.1').end(), 'connect'));
  expect(nginx.stderr).toBe('');
}
