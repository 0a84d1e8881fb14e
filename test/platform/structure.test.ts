import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { atEnd } from '../support/clean-up';
import { node, ROOT, scratchFolder } from '../support/process';

test("the structure check refuses an import of a later module, and SQL on another module's table", async () => {
  const root = scratchFolder();
  atEnd(() => rmSync(root, { recursive: true }));
  const files = {
    'chat/messages/message.entity.ts': "@Entity('messages')",
    'chat/messages/own.sql.ts': 'SELECT FROM messages',
    'chat/files/early.ts': "import { Message } from '../messages/message.entity.js';",
    'agents/runs/stray.sql.ts': 'SELECT FROM agent_runs JOIN\n messages',
  };
  for (const [path, source] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), source);
  }

  const check = node([join(ROOT, 'scripts/structure/check.js'), root]);
  expect(await check.exited).toBe(1);
  expect(check.stdout.replaceAll(`${root}/`, '').trim().split('\n')).toEqual([
    'chat/files/early.ts imports the later chat/messages/message.entity.ts',
    'agents/runs/stray.sql.ts names messages, a table of chat/messages',
  ]);
});
