// Joins the built server and the libraries that every start needs into a few files, in dist/bundle. Node takes longer to
// find and read their 2,000 modules one by one than for all the rest of a start.
import { readFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { build } from 'rolldown';
import { viteDynamicImportVarsPlugin, viteImportGlobPlugin } from 'rolldown/experimental';

const FOLDER = resolve('dist/bundle');
/** The others stay in node_modules. `swagger-ui-dist` is a dependency only so that the bundled Swagger can find it. */
const AT_EVERY_START =
  /^(@nestjs\/.*|typeorm|pg|rxjs|express|reflect-metadata|pino|helmet|commander|validator|lru-cache)$/;

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const packageOf = (specifier) => /^(@[^/]+\/)?[^/]*/.exec(specifier)[0];
const isOwn = (file) => !file.includes('node_modules');

/** A module finds the console, the migrations and its threads from where it was compiled. */
const keepModuleUrls = {
  name: 'keep-module-urls',
  transform: {
    filter: { id: { exclude: /node_modules/ }, code: 'import.meta.url' },
    handler(code, file) {
      const path = JSON.stringify(relative(FOLDER, file).replaceAll(sep, '/'));
      return code.replaceAll('import.meta.url', `new URL(${path}, import.meta.url).href`);
    },
  },
};

/** The demo runs the test kit, which finds the server from its own folder. */
const leaveTestKit = {
  name: 'leave-test-kit',
  resolveId: {
    filter: { id: /^\.\.\/testing\/index\.cjs$/ },
    handler: () => ({ id: '../src/testing/index.cjs', external: true }),
  },
};

await build({
  input: 'dist/src/cli/command-line.js',
  platform: 'node',
  external: (specifier, importer) => {
    const name = packageOf(specifier);
    // TypeORM names every driver that it can use, and finds Redis's among Botyard's dependencies.
    return name in dependencies && !AT_EVERY_START.test(name) && (isOwn(importer) || name === 'ioredis');
  },
  plugins: [keepModuleUrls, leaveTestKit, viteDynamicImportVarsPlugin(), viteImportGlobPlugin()],
  // Libraries try for optional packages that Botyard neither has nor uses.
  checks: { unresolvedImport: false },
  // Schemas in the OpenAPI document are named after their classes.
  output: { dir: FOLDER, cleanDir: true, keepNames: true, comments: { jsdoc: false, annotation: false } },
});
