// Fails when the modules under src/ break the rules of docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { importFaults } from './imports.js';
import { tableFaults } from './tables.js';

const root = process.argv[2] ?? 'src';
const files = readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.ts'));
const sources = new Map(files.map((name) => [join(root, name), readFileSync(join(root, name), 'utf8')]));
const faults = [...importFaults(root, sources), ...tableFaults(root, sources)];

console.log(faults.join('\n') || `The imports and the SQL of ${sources.size} files keep to their modules.`);
process.exitCode = faults.length > 0 ? 1 : 0;
