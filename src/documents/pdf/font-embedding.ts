import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { COMMON_CHARACTERS, hexCode, type Typeface } from './typeface.js';

/** All that a PDF holds about a font, ready to be copied in. The three streams are deflated. */
interface Subset {
  name: string;
  widths: (number | number[])[];
  program: Buffer;
  glyphIds: Buffer;
  toUnicode: Buffer;
}

const subsets = new LRUCache<string, Subset>({
  maxSize: 4 * 1024 * 1024,
  sizeCalculation: ({ program }) => program.length,
});

/** Embeds the common characters and the given rare ones as a composite font (ISO 32000-1, 9.7). */
export function embedFont(pdf: PDFKit.PDFDocument, face: Typeface, rare: Set<string>): PDFKit.PDFKitReference {
  const key = face.id + [...rare].sort().join('');
  let subset = subsets.get(key);
  if (!subset) subsets.set(key, (subset = createSubset(face, [...COMMON_CHARACTERS, ...rare].sort())));

  const { bbox, ascent, descent, capHeight } = face.font;
  const descriptor = addObject(pdf, {
    Type: 'FontDescriptor',
    FontName: subset.name,
    Flags: 4,
    FontBBox: [bbox.minX, bbox.minY, bbox.maxX, bbox.maxY],
    ItalicAngle: 0,
    Ascent: ascent,
    Descent: descent,
    CapHeight: capHeight,
    StemV: 0,
    FontFile2: addDeflated(pdf, subset.program),
  });
  const glyphs = addObject(pdf, {
    Type: 'Font',
    Subtype: 'CIDFontType2',
    BaseFont: subset.name,
    // pdfkit writes a String object as text, and a primitive one as a name.
    CIDSystemInfo: { Registry: new String('Adobe'), Ordering: new String('Identity'), Supplement: 0 },
    FontDescriptor: descriptor,
    W: subset.widths,
    CIDToGIDMap: addDeflated(pdf, subset.glyphIds),
  });
  return addObject(pdf, {
    Type: 'Font',
    Subtype: 'Type0',
    BaseFont: subset.name,
    Encoding: 'Identity-H',
    DescendantFonts: [glyphs],
    ToUnicode: addDeflated(pdf, subset.toUnicode),
  });
}

function addObject(pdf: PDFKit.PDFDocument, dictionary: object, stream?: Buffer): PDFKit.PDFKitReference {
  const reference = pdf.ref(dictionary);
  reference.end(stream);
  return reference;
}

function addDeflated(pdf: PDFKit.PDFDocument, stream: Buffer): PDFKit.PDFKitReference {
  return addObject(pdf, { Filter: 'FlateDecode' }, stream);
}

function createSubset(face: Typeface, characters: string[]): Subset {
  const subset = face.font.createSubset();
  const glyphIds = Buffer.alloc(2 * (characters.at(-1)!.charCodeAt(0) + 1));
  const widths: Subset['widths'] = [];
  let run: number[] = [];
  let previous = -Infinity;
  for (const character of characters) {
    const code = character.charCodeAt(0);
    const glyph = face.glyph(character);
    glyphIds.writeUInt16BE(subset.includeGlyph(glyph), 2 * code);
    if (code !== previous + 1) widths.push(code, (run = []));
    run.push(glyph.advanceWidth);
    previous = code;
  }
  return {
    name: `${subsetTag(characters)}+${face.font.postscriptName}`,
    widths,
    program: deflateSync(subset.encode()),
    glyphIds: deflateSync(glyphIds),
    toUnicode: deflateSync(unicodeMap(characters)),
  };
}

/** Six capitals that differ between subsets, so that tools which merge PDFs keep the subsets apart. */
function subsetTag(characters: string[]): string {
  const digest = createHash('sha256').update(characters.join('')).digest();
  return String.fromCharCode(...digest.subarray(0, 6).map((byte) => 65 + (byte % 26)));
}

/** Lets readers search and copy the text. */
function unicodeMap(characters: string[]): string {
  const entries = characters.map(hexCode).map((code) => `<${code}><${code}>`);
  let blocks = '';
  // A block may hold at most 100 entries.
  for (let at = 0; at < entries.length; at += 100) {
    const block = entries.slice(at, at + 100);
    blocks += `${block.length} beginbfchar\n${block.join('\n')}\nendbfchar\n`;
  }
  return `/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000><ffff> endcodespacerange
${blocks}endcmap CMapName currentdict /CMap defineresource pop end end`;
}
