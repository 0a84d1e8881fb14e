import { rmSync } from 'node:fs';
import { Program } from './process';

export default async function tearDown() {
  const { server, dataDir } = (globalThis as any).shared as { server: Program; dataDir: string };
  const exitCode = await server.stop();
  rmSync(dataDir, { recursive: true });
  const errors = server.stderr.split('\n').filter((line) => line.includes('"level":"error"'));
  if (exitCode !== 0 || errors.length > 0)
    throw new Error(`The shared server failed (${exitCode}):\n${server.stderr}`);
}
