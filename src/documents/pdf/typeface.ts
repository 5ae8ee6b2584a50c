import { createRequire } from 'node:module';
import { openSync, type Font } from 'fontkit';

/** In every PDF, so that nearly all of them share one cached font subset. */
export const COMMON_CHARACTERS = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i)) + 'ÄÖÜäöüß€§–·';

const REPLACEMENT = '\uFFFD';
const LOOK_ALIKES: Record<string, string> = {
  '\u00A0': ' ',
  '→': '->',
  '←': '<-',
  '↔': '<->',
  '⇒': '=>',
  '≤': '<=',
  '≥': '>=',
  '≈': '~',
  '⌀': 'Ø',
  '∅': 'Ø',
};
// The second half of a surrogate pair prints nothing, as the first half already stands for the character.
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\uDC00-\uDFFF]/u;

/** How one UTF-16 code unit is printed. */
interface Print {
  /** In thousandths of the font size. */
  width: number;
  /** Character codes for the page. They equal the Unicode code points. */
  hex: string;
  /** Those of its characters that are not common ones. */
  rare: string[];
}

/**
 * Measures and encodes text one character at a time. Latin, Greek and Cyrillic in NFC need no shaping, which
 * would cost more than all the rest of a PDF.
 */
export class Typeface {
  private opened?: Font;
  /** By code unit. */
  private readonly prints = Array.from<Print | undefined>({ length: 0x10000 });

  constructor(
    /** Its name in a page's resources. */
    readonly id: string,
    private readonly file: string,
  ) {}

  get font(): Font {
    return (this.opened ??= openSync(createRequire(import.meta.url).resolve(this.file)) as Font);
  }

  print(codeUnit: number): Print {
    let print = this.prints[codeUnit];
    if (!print) {
      const characters = [...this.printable(String.fromCharCode(codeUnit))];
      print = {
        width: characters.reduce((sum, character) => sum + this.glyph(character).advanceWidth, 0),
        hex: hexOf(characters.join('')),
        rare: characters.filter((character) => !COMMON_CHARACTERS.includes(character)),
      };
      this.prints[codeUnit] = print;
    }
    return print;
  }

  width(text: string, size: number): number {
    let width = 0;
    for (let at = 0; at < text.length; at++) width += this.print(text.charCodeAt(at)).width;
    return (width * size) / 1000;
  }

  glyph(character: string): ReturnType<Font['glyphForCodePoint']> {
    return this.font.glyphForCodePoint(character.charCodeAt(0));
  }

  /** A single missing glyph would make the file invalid PDF/A, so each is swapped for one that the font has. */
  private printable(character: string): string {
    if (INVISIBLE.test(character)) return '';
    if (/\p{Cc}/u.test(character)) return ' ';
    const candidates = [LOOK_ALIKES[character] ?? character, character.normalize('NFKC')];
    return candidates.find((text) => text.split('').every((unit) => this.glyph(unit).id !== 0)) ?? REPLACEMENT;
  }
}

/** UTF-16, as a PDF's hexadecimal strings hold it. */
export function hexOf(text: string): string {
  return Buffer.from(text, 'utf16le').swap16().toString('hex');
}

export const REGULAR = new Typeface('R', '@expo-google-fonts/noto-sans/400Regular/NotoSans_400Regular.ttf');
export const BOLD = new Typeface('B', '@expo-google-fonts/noto-sans/600SemiBold/NotoSans_600SemiBold.ttf');
