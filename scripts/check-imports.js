// Fails when a module imports one that comes later in this list, when files form a cycle, or on forwardRef.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

const ORDER = [
  'platform',
  'hooks',
  'audit',
  'notifications',
  'identity',
  'bot-settings',
  'bots',
  'events',
  'conversations',
  'files',
  'messages',
  'stream',
  'interactions',
  'webhooks',
  'execution-tasks',
  'agent-runs',
  'approvals',
  'admin',
  'app.module.ts',
  'testing',
  'cli',
  'main.ts',
];

const root = process.argv[2] ?? 'src';
const rankOf = (file) => ORDER.indexOf(relative(root, file).split(sep)[0]);
const faults = [];
const imports = new Map();

for (const name of readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.ts'))) {
  const file = join(root, name);
  const source = readFileSync(file, 'utf8');
  const targets = [...source.matchAll(/(?:from |import\(?\s*)'(\.[^']+)\.js'/g)].map(([, path]) =>
    join(dirname(file), `${path}.ts`),
  );
  imports.set(file, targets);
  if (rankOf(file) < 0) faults.push(`${file} is in no listed module`);
  if (source.includes('forwardRef')) faults.push(`${file} uses forwardRef`);
  for (const target of targets)
    if (rankOf(target) > rankOf(file)) faults.push(`${file} imports the later ${target}`);
}

const cleared = new Set();
function findCycles(file, trail) {
  if (trail.includes(file)) faults.push(`cycle: ${[...trail.slice(trail.indexOf(file)), file].join(' > ')}`);
  else if (!cleared.has(file))
    for (const target of imports.get(file) ?? []) findCycles(target, [...trail, file]);
  cleared.add(file);
}
for (const file of imports.keys()) findCycles(file, []);

console.log(faults.join('\n') || `The imports of ${imports.size} files point the right way.`);
process.exitCode = faults.length > 0 ? 1 : 0;
