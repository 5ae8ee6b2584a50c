const MAX_BYTES = 512 * 1024;
const MAX_PIXELS = 25_000_000;
/** 300 dpi in the letterhead's box of 60 x 22 mm. */
const PRINT_SIZE = { width: 710, height: 260 };
const MAX_LOSSLESS_BYTES = 24 * 1024;
const SIGNATURES = [Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.from('ffd8ff', 'hex')];

/**
 * The logo as PDFs embed it: upright, in sRGB, on white and no larger than it prints. Whatever was uploaded (CMYK,
 * 16 bits, transparency, interlacing), the result is allowed in PDF/A and is copied in without being decoded.
 */
export async function printableLogo(upload: Uint8Array): Promise<Buffer> {
  // Loaded on demand: it is a large native library, and many sellers have no logo.
  const { default: sharp } = await import('sharp');
  const image = sharp(upload, { limitInputPixels: MAX_PIXELS, autoOrient: true })
    .timeout({ seconds: 10 })
    .flatten({ background: 'white' })
    .resize({ ...PRINT_SIZE, fit: 'inside', withoutEnlargement: true })
    .toColourspace('srgb');
  const lossless = await image.clone().png({ compressionLevel: 9 }).toBuffer();
  if (lossless.length <= MAX_LOSSLESS_BYTES) return lossless;
  // Every stored PDF carries the logo, so its size is paid for again with each invoice.
  const lossy = await image.jpeg({ quality: 85, chromaSubsampling: '4:4:4' }).toBuffer();
  return lossy.length < lossless.length ? lossy : lossless;
}

/** Why an upload cannot be a logo, or undefined if it can. */
export async function checkLogo(bytes: Buffer): Promise<string | undefined> {
  if (bytes.length > MAX_BYTES) return `Must be at most ${MAX_BYTES / 1024} KiB.`;
  // Checked first, so that no decoder for any other format ever sees an upload.
  if (!SIGNATURES.some((signature) => signature.equals(bytes.subarray(0, signature.length)))) {
    return 'Must be a PNG or JPEG image.';
  }
  try {
    await printableLogo(bytes);
    return undefined;
  } catch (error) {
    return /pixel limit/.test(String(error))
      ? `Must have at most ${MAX_PIXELS / 1e6} million pixels.`
      : 'The image is damaged or incomplete. Export it again.';
  }
}
