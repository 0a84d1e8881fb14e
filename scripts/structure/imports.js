import { dirname, join } from 'node:path';
import { moduleOf, MODULES } from './modules.js';

function importsOf(file, source) {
  const paths = [...source.matchAll(/(?:from |import\(?\s*)'(\.[^']+)\.js'/g)];
  return paths.map(([, path]) => join(dirname(file), `${path}.ts`));
}

function cyclesIn(imports) {
  const cycles = [];
  const cleared = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file]);
    else if (!cleared.has(file))
      for (const target of imports.get(file) ?? []) visit(target, [...trail, file]);
    cleared.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
  return cycles;
}

/** Names each import of a later module, each cycle between files, and each use of forwardRef. */
export function importFaults(root, sources) {
  const rankOf = (file) => MODULES.indexOf(moduleOf(root, file));
  const imports = new Map([...sources].map(([file, source]) => [file, importsOf(file, source)]));
  const faults = cyclesIn(imports).map((cycle) => `cycle: ${cycle.join(' > ')}`);
  for (const [file, targets] of imports) {
    if (rankOf(file) < 0) faults.push(`${file} is in no listed module`);
    if (sources.get(file).includes('forwardRef')) faults.push(`${file} uses forwardRef`);
    for (const target of targets)
      if (rankOf(target) > rankOf(file)) faults.push(`${file} imports the later ${target}`);
  }
  return faults;
}
