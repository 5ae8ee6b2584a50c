import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { apiAt, createTenant, sale } from '../support/api.js';
import { scratchFolder, startService } from '../support/service.js';
import { ROOT } from './releases.js';

const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd })).stdout;

const SHOP = `
  import { Einmal } from 'einmal/client';
  export async function issue(url: string, apiKey: string): Promise<string> {
    const einmal = new Einmal({ url, apiKey });
    // @ts-expect-error The types know that an invoice has lines.
    const withoutLines = () => einmal.issue({ idempotencyKey: 'order' });
    return (await einmal.issue(${JSON.stringify(sale())})).number;
  }`;

/** Both are made from the last commit. Packing here would rebuild what other tests are running. */
const SOURCES = {
  async 'npm pack'(folder) {
    await run(folder, 'git', 'clone', '--quiet', ROOT, 'clone');
    await run(join(folder, 'clone'), 'npm', 'ci', '--prefer-offline', '--ignore-scripts');
    const output = await run(join(folder, 'clone'), 'npm', 'pack', '--silent', '--pack-destination', folder);
    return join(folder, output.trim().split('\n').at(-1));
  },
  'a git URL': () => `git+${pathToFileURL(ROOT)}`,
};

test('the lock file names no registry', () => {
  expect(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});

// Needs git and the npm registry, and takes a while.
test.skipIf(!process.env.CI).each(Object.keys(SOURCES))(
  'installed from %s, it works',
  { timeout: 300_000 },
  async (source) => {
    const folder = scratchFolder();
    const shop = join(folder, 'shop');
    mkdirSync(shop);
    writeFileSync(join(shop, 'package.json'), '{"type": "module"}');
    // Since version 12, npm installs from git only when told that it may.
    await run(shop, 'npm', 'install', '--prefer-offline', '--allow-git=root', await SOURCES[source](folder));

    const service = await startService({ command: [join(shop, 'node_modules/.bin/einmal')] });
    const api = await createTenant(service.url);
    writeFileSync(join(shop, 'shop.ts'), SHOP);
    await run(shop, join(ROOT, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'shop.ts');
    const call = `console.log(await (await import('./shop.js')).issue(...process.argv.slice(1)))`;
    expect(await run(shop, process.execPath, '--input-type=module', '-e', call, service.url, api.apiKey)).toBe(
      'RE-2026-1\n',
    );

    expect((await api.get('/v1/invoices/RE-2026-1/pdf')).text).toMatch(/^%PDF-/);
    const visitor = apiAt(service.url);
    expect((await visitor.get('/openapi.json')).body.paths).toHaveProperty(['/v1/invoices']);
    for (const path of ['/docs', '/console']) {
      const page = await fetch(service.url + path);
      const assets = [...(await page.text()).matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)].map(([, asset]) => asset);
      expect(assets.length, path).toBeGreaterThan(0);
      for (const asset of assets)
        expect((await fetch(new URL(asset, page.url), { method: 'HEAD' })).status, asset).toBe(200);
    }
    expect(await service.stop()).toBe(0);
  },
);
