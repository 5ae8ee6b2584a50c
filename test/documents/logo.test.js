import sharp from 'sharp';
import { expect, test } from 'vitest';
import { checkLogo, printableLogo } from '../../dist/src/documents/logo.js';
import { LOGOS, plain } from './logos.js';

test.each(Object.keys(LOGOS))('a %s logo is accepted and becomes small, opaque sRGB', async (kind) => {
  const upload = await LOGOS[kind]();
  expect(await checkLogo(upload)).toBeUndefined();
  const printable = await printableLogo(upload);
  const { width, height, ...format } = await sharp(printable).metadata();
  expect(format).toMatchObject({ space: 'srgb', channels: 3, depth: 'uchar', isProgressive: false });
  expect(width <= 710 && height <= 260).toBe(true);
  expect(printable.length).toBeLessThan(300_000);
});

test('a photo taken sideways is turned upright', async () => {
  expect(await sharp(await printableLogo(await LOGOS.rotated())).metadata()).toMatchObject({ width: 300, height: 100 });
});

test('transparency becomes white paper, not black', async () => {
  const printable = await printableLogo(await plain(2, 2, '#00000000').png().toBuffer());
  expect([...(await sharp(printable).raw().toBuffer())]).toEqual(Array(12).fill(255));
});

test.each([
  ['nothing', () => Buffer.alloc(0), 'PNG or JPEG'],
  ['an SVG', () => Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'), 'PNG or JPEG'],
  ['a WebP', () => plain(9, 9).webp().toBuffer(), 'PNG or JPEG'],
  ['half a PNG', async () => (await LOGOS.large()).subarray(0, 9000), 'damaged'],
  ['half a JPEG', async () => (await LOGOS.photo()).subarray(0, 9000), 'damaged'],
  ['too many pixels', () => plain(5001, 5000).toColourspace('b-w').png().toBuffer(), '25 million pixels'],
  ['too many bytes', async () => Buffer.concat([await LOGOS.grey(), Buffer.alloc(512 * 1024)]), '512 KiB'],
])('%s is refused with the reason', async (_, create, reason) => {
  expect(await checkLogo(await create())).toContain(reason);
});
