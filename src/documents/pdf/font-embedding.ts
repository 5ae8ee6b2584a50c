import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import type { Font } from 'fontkit';
import { LRUCache } from 'lru-cache';
import type { ScriptFont } from './scripts/script-fonts.js';
import type { UsedGlyphs } from './scripts/script-text.js';
import { COMMON_CHARACTERS, hexOf, REGULAR, type Typeface } from './typeface.js';

/** A glyph with the code that pages show it by, the text that it stands for, and its width. */
interface Entry {
  code: number;
  id: number;
  text: string;
  ownWidth: number;
}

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

/** Embeds the common characters and the given rare ones. A character's code is its code point. */
export function embedTypeface(pdf: PDFKit.PDFDocument, face: Typeface, rare: Set<string>): PDFKit.PDFKitReference {
  const key = face.id + [...rare].sort().join('');
  let subset = subsets.get(key);
  if (!subset) {
    const entries = [...COMMON_CHARACTERS, ...rare].sort().map((text) => {
      const { id, advanceWidth } = face.glyph(text);
      return { code: text.charCodeAt(0), id, text, ownWidth: advanceWidth };
    });
    subsets.set(key, (subset = createSubset(face.font, entries)));
  }
  return embed(pdf, face.font, subset);
}

export function embedScript(pdf: PDFKit.PDFDocument, { font }: ScriptFont, used: UsedGlyphs): PDFKit.PDFKitReference {
  const entries = used.glyphs.map((glyph, index) => ({ ...glyph, code: index + 1 }));
  return embed(pdf, font, createSubset(font, entries));
}

/** As a composite font (ISO 32000-1, 9.7). */
function embed(pdf: PDFKit.PDFDocument, font: Font, subset: Subset): PDFKit.PDFKitReference {
  const { bbox, capHeight } = font;
  // Readers select text by these, and all scripts share the Latin font's line.
  const { ascent, descent } = REGULAR.font;
  const scaled = (units: number) => Math.round((units * 1000) / font.unitsPerEm);
  const descriptor = addObject(pdf, {
    Type: 'FontDescriptor',
    FontName: subset.name,
    Flags: 4,
    FontBBox: [bbox.minX, bbox.minY, bbox.maxX, bbox.maxY].map(scaled),
    ItalicAngle: 0,
    Ascent: ascent,
    Descent: descent,
    CapHeight: scaled(capHeight),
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

/** `entries` are in the order of their codes. */
function createSubset(font: Font, entries: Entry[]): Subset {
  const subset = font.createSubset();
  const glyphIds = Buffer.alloc(2 * ((entries.at(-1)?.code ?? 0) + 1));
  const widths: Subset['widths'] = [];
  let run: number[] = [];
  let previous = -Infinity;
  for (const { code, id, ownWidth } of entries) {
    glyphIds.writeUInt16BE(subset.includeGlyph(id), 2 * code);
    if (code !== previous + 1) widths.push(code, (run = []));
    run.push(ownWidth);
    previous = code;
  }
  return {
    name: `${subsetTag(entries)}+${font.postscriptName}`,
    widths,
    program: deflateSync(subset.encode()),
    glyphIds: deflateSync(glyphIds),
    toUnicode: deflateSync(unicodeMap(entries)),
  };
}

/** Six capitals that differ between subsets, so that tools which merge PDFs keep the subsets apart. */
function subsetTag(entries: Entry[]): string {
  const digest = createHash('sha256')
    .update(entries.map(({ id }) => id).join())
    .digest();
  return String.fromCharCode(...digest.subarray(0, 6).map((byte) => 65 + (byte % 26)));
}

/** Lets readers search and copy the text. */
function unicodeMap(glyphs: Entry[]): string {
  const entries = glyphs.map(({ code, text }) => `<${hexOf(String.fromCharCode(code))}><${hexOf(text)}>`);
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
