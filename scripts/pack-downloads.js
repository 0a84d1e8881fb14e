// Packs the workspaces that the server offers at /downloads/<name>.tgz. Build them first.
import { execSync } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync } from 'node:fs';

const WORKSPACES = ['sdk'];
const FOLDER = 'dist/downloads';

mkdirSync(FOLDER, { recursive: true });
for (const workspace of WORKSPACES) {
  const { name, version } = JSON.parse(readFileSync(`${workspace}/package.json`, 'utf8'));
  // An npm that runs this build hands down its own flags, so the ones that matter are stated.
  execSync(`npm pack ./${workspace} --pack-destination ${FOLDER} --dry-run=false --loglevel=error`);
  renameSync(`${FOLDER}/${name}-${version}.tgz`, `${FOLDER}/${name}.tgz`);
}
