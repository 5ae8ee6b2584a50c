import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { defineConfig } from 'vite';

/** The service compresses nothing as it answers. It sends these copies to browsers that take them. */
const gzipCopies = {
  name: 'gzip-copies',
  writeBundle({ dir }, bundle) {
    for (const [name, file] of Object.entries(bundle)) {
      if (/\.(js|css)$/.test(name)) writeFileSync(join(dir, `${name}.gz`), gzipSync(file.code ?? file.source));
    }
  },
};

/** Vite lists the licences of scripts only. */
const fontLicense = {
  name: 'font-license',
  writeBundle: ({ dir }) =>
    copyFileSync(new URL(import.meta.resolve('@fontsource-variable/inter/LICENSE')), join(dir, 'font-license.txt')),
};

export default defineConfig({
  base: './',
  plugins: [gzipCopies, fontLicense],
  build: {
    outDir: '../../../dist/src/console/public',
    emptyOutDir: true,
    assetsDir: 'console',
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    modulePreload: { polyfill: false },
    license: { fileName: 'licenses.md' },
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
