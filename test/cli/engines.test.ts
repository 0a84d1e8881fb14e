import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { intersects, subset, valid } from 'semver';
import { ROOT } from '../support/process';

const read = (name: string) => readFileSync(join(ROOT, name), 'utf8');
const { engines, dependencies } = JSON.parse(read('package.json'));

/** Nest loads it only for `FileTypeValidator`, which Botyard does not use. */
const NEVER_LOADED = 'node_modules/@nestjs/common/node_modules/file-type';

test('every package that the server runs on supports every Node that it claims', () => {
  const narrower = Object.entries<any>(JSON.parse(read('package-lock.json')).packages)
    .filter(([, locked]) => !locked.dev && !subset(engines.node, locked.engines?.node ?? '*'))
    .filter(([name]) => name !== NEVER_LOADED)
    .map(([name, locked]) => `${name} needs ${locked.engines.node}`);
  expect(narrower).toEqual([]);
});

test("the image's Node is one of them", () => {
  expect(intersects(engines.node, /^ARG BASE=node:(\d+)/m.exec(read('Dockerfile'))![1])).toBe(true);
});

test('the AWS SDK, which drops versions of Node in its minor releases, is pinned', () => {
  const ranges = Object.entries<string>(dependencies).filter(([name]) => name.startsWith('@aws-sdk/'));
  expect(ranges.map(([, range]) => valid(range) !== null)).toEqual([true, true]);
});
