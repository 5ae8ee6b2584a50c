import { createHash } from 'node:crypto';
import sharp from 'sharp';

export const plain = (width, height, background = '#c02020') =>
  sharp({ create: { width, height, channels: 4, background } });

function noise(width, height) {
  const pixels = createHash('shake256', { outputLength: width * height * 3 }).digest();
  return sharp(pixels, { raw: { width, height, channels: 3 } });
}

/** Uploads of every kind that image editors write. */
export const LOGOS = {
  transparent: () => plain(300, 100, '#c0202080').png().toBuffer(),
  palette: () => plain(300, 100, '#c0202080').png({ palette: true }).toBuffer(),
  interlaced: () => plain(301, 99).png({ progressive: true }).toBuffer(),
  'sixteen-bits': () => plain(300, 100).toColourspace('rgb16').png().toBuffer(),
  grey: () => plain(300, 100).toColourspace('b-w').png().toBuffer(),
  'one-pixel': () => plain(1, 1).png().toBuffer(),
  thin: () => plain(5000, 1).png().toBuffer(),
  large: () => plain(4000, 3000).png().toBuffer(),
  cmyk: () => plain(300, 100).toColourspace('cmyk').jpeg().toBuffer(),
  progressive: () => plain(300, 100).jpeg({ progressive: true }).toBuffer(),
  rotated: () => plain(100, 300).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
  photo: () => noise(710, 260).jpeg().toBuffer(),
};
