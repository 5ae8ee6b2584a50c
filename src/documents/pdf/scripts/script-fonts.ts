import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { create, type Font } from 'fontkit';

/** Where the build leaves the fonts. Their packages hold every weight, and are ten times too large to depend on. */
export const FONT_FOLDER = new URL('fonts/', import.meta.url);

/** A Noto font for a script beyond Latin, Greek and Cyrillic. It is read when a text first needs it. */
export class ScriptFont {
  private opened?: Font;

  constructor(
    /** As in its file's name, and its name in a page's resources. */
    readonly id: string,
    /** The characters that it is asked for. */
    private readonly characters: RegExp,
    /** Whether the form or the place of a glyph depends on its neighbours. */
    readonly isShaped: boolean,
  ) {}

  get font(): Font {
    return (this.opened ??= create(gunzipSync(readFileSync(new URL(`${this.id}.ttf.gz`, FONT_FOLDER)))) as Font);
  }

  has(character: string): boolean {
    return this.characters.test(character) && this.font.hasGlyphForCodePoint(character.codePointAt(0)!);
  }
}

const HAN_AND_SIGNS = /[\u2460-\u27bf\u2e80-\u9fff\uf900-\ufaff\ufe10-\uffef\u{20000}-\u{3ffff}]/u;
const JAPANESE = new ScriptFont('NotoSansJP', HAN_AND_SIGNS, false);

/** The first that has a character prints it. Another script is another row, and its package in `devDependencies`. */
export const SCRIPT_FONTS = [
  new ScriptFont('NotoSansArabic', /[\p{sc=Arabic}\u0600-\u06ff]/u, true),
  new ScriptFont('NotoSansHebrew', /\p{sc=Hebrew}/u, true),
  new ScriptFont('NotoSansThai', /[\u0e00-\u0e7f]/u, true),
  new ScriptFont('NotoSansDevanagari', /[\u0900-\u097f]/u, true),
  new ScriptFont('NotoSansArmenian', /\p{sc=Armenian}/u, false),
  new ScriptFont('NotoSansGeorgian', /\p{sc=Georgian}/u, false),
  new ScriptFont('NotoEmoji', /[\p{Emoji}--[\0-\u2300]]/v, true),
  new ScriptFont('NotoSansKR', /\p{sc=Hangul}/u, false),
  new ScriptFont('NotoSansSC', HAN_AND_SIGNS, false),
  JAPANESE,
];

const JAPANESE_FIRST = [JAPANESE, ...SCRIPT_FONTS.filter((font) => font !== JAPANESE)];

/** Japan writes many of the characters that it shares with China in a form of its own. They are equally wide. */
export function fontsFor(country: string): ScriptFont[] {
  return country === 'JP' ? JAPANESE_FIRST : SCRIPT_FONTS;
}
