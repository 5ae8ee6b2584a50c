import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';
import { FONT_FOLDER, SCRIPT_FONTS } from './script-fonts.js';

// A step of the build: takes one weight of each font, with its licence, out of its package.

const { resolve } = createRequire(import.meta.url);
mkdirSync(FONT_FOLDER, { recursive: true });
for (const { id } of SCRIPT_FONTS) {
  const fontPackage = `@expo-google-fonts/${id.replace(/(?<=[a-z])[A-Z]/g, '-$&').toLowerCase()}`;
  const source = resolve(`${fontPackage}/400Regular/${id}_400Regular.ttf`);
  const target = new URL(`${id}.ttf.gz`, FONT_FOLDER);
  if (existsSync(target) && statSync(target).mtimeMs > statSync(source).ctimeMs) continue;
  copyFileSync(resolve(`${fontPackage}/LICENSE_FONT`), new URL(`${id}.LICENSE`, FONT_FOLDER));
  writeFileSync(target, gzipSync(readFileSync(source), { level: 3 }));
}
