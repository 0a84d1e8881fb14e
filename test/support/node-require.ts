import { runInThisContext } from 'node:vm';

/** Node's own `require` loads a module once for a worker, where Jest's compiles and runs it again for every file. */
export const nodeRequire = runInThisContext('process')
  .getBuiltinModule('node:module')
  .createRequire(__filename);
