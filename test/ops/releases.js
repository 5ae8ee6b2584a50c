import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from '../support/service.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A copy of the built program with one more migration, as a later release would be. Returns its command's path. */
export function releaseWith(sql) {
  const folder = scratchFolder();
  for (const part of ['package.json', 'dist']) cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  writeFileSync(
    join(folder, 'dist/migrations/9999999999999-later.js'),
    `import { ForwardOnly } from './forward-only.js';
     export class Later9999999999999 extends ForwardOnly { sql = ${JSON.stringify(sql)}; }`,
  );
  return join(folder, 'dist/src/cli/main.js');
}
