#!/usr/bin/env node
import { setMaxListeners } from 'node:events';
import { Connector } from './connector.js';
import { messageOf } from './log.js';
import { readOptions, USAGE } from './options.js';

async function main(): Promise<void> {
  const options = readOptions(process.argv.slice(2));
  if (!options) return console.log(USAGE);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stopping.abort());
  await new Connector(options, stopping.signal).run();
}

try {
  await main();
} catch (error) {
  console.error(`botyard-connect: ${messageOf(error)}`);
  process.exitCode = 1;
}
// Calls to a server that is away would otherwise be repeated for ever.
process.exit();
