import jsQR from 'jsqr';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { printableLogo } from '../../dist/src/documents/logo.js';
import { giroCodeText } from '../../dist/src/documents/pdf/giro-code.js';
import { renderDraftPdf } from '../../dist/src/documents/pdf/pdf.js';
import { SELLER } from '../support/api.js';
import { plain } from './logos.js';
import {
  cancellation,
  fileOf,
  invoice,
  manyLines,
  pdfOf,
  NAMES_IN_OTHER_SCRIPTS,
  everyParticular,
  reminderPdf,
  SHOWCASE,
  TAX_CASE_REQUESTS,
  TIME_SHEET,
} from './samples.js';
import { attachmentOf, hasPoppler, pagesOf, poppler } from './tools.js';

const textOf = (document) => pagesOf(pdfOf(document)).join('');
const pictureOf = (pdf, dpi) => sharp(poppler(pdf, 'pdftoppm', '-r', String(dpi), '-png', '-singlefile', 'PDF'));

async function scan(pdf) {
  const { data, info } = await pictureOf(pdf, 150).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return jsQR(data, info.width, info.height)?.data;
}

test('a document gives the same bytes whatever was rendered before it', () => {
  const first = pdfOf(SHOWCASE['hostile-text']());
  pdfOf(invoice({ note: 'Ωμέγα Ñandú' }));
  expect(pdfOf(SHOWCASE['hostile-text']()).equals(first)).toBe(true);
});

const giroCodeOf = (seller, fields) =>
  giroCodeText({ seller: { ...SELLER, ...seller }, cents: 5950, currency: 'EUR', reference: 'RE-2026-1', ...fields });

test('a GiroCode stays within the 331 bytes and 70 characters that banks read', () => {
  expect(giroCodeOf({ name: 'x'.repeat(200) }).split('\n')[5]).toBe('x'.repeat(70));
  const text = giroCodeOf({ name: '😀'.repeat(100) });
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(331);
  expect(text).toMatch(/😀\nDE02120300000000202051\nEUR59.50\n\n\nRE-2026-1$/);
  expect(giroCodeOf({}, { reference: '字'.repeat(140) })).toBeUndefined();
  expect(giroCodeOf({}, { cents: 100_000_000_000 })).toBeUndefined();
});

describe.skipIf(!hasPoppler)('as a PDF reader sees it', () => {
  test('the attachment is the ZUGFeRD XML', () => {
    const document = SHOWCASE['hostile-text']();
    const pdf = pdfOf(document);
    expect(attachmentOf(pdf).equals(fileOf(document, 'zugferd'))).toBe(true);
    expect(String(poppler(pdf, 'pdfdetach', '-list', 'PDF'))).toBe('1 embedded files\n1: factur-x.xml\n');
    for (const entry of ['/AFRelationship /Alternative', '/Subtype /text#2Fxml', '/AF [', '/ModDate (D:20260520']) {
      expect(pdf.toString('latin1')).toContain(entry);
    }
  });

  test('the XMP declares the profile and escapes names', () => {
    const xmp = String(poppler(pdfOf(invoice({ seller: { name: 'Müller & <Co>' } })), 'pdfinfo', '-meta', 'PDF'));
    for (const entry of [
      'xmlns:fx="urn:factur-x:pdfa:CrossIndustryDocument:invoice:1p0#"',
      '<fx:DocumentType>INVOICE<',
      '<fx:DocumentFileName>factur-x.xml<',
      '<fx:Version>1.0<',
      '<fx:ConformanceLevel>EN 16931<',
      '<pdfaSchema:prefix>fx<',
      '<pdfaid:part>3<',
      '>Müller &amp; &lt;Co&gt;<',
    ]) {
      expect(xmp).toContain(entry);
    }
  });

  test('the printed GiroCode pays what is open', async () => {
    const document = invoice({
      seller: { name: 'Müller & Söhne' },
      payments: [{ amountCents: 950, method: 'voucher' }],
    });
    expect(await scan(pdfOf(document))).toBe(
      'BCD\n002\n1\nSCT\nBYLADEM1001\nMüller & Söhne\nDE02120300000000202051\nEUR50.00\n\n\nRE-2026-1',
    );
  });

  test("the GiroCode names the account's holder and the payment reference", async () => {
    const document = invoice({ seller: { accountName: 'Beispiel Holding' }, paymentReference: 'Kd 17' });
    expect(await scan(pdfOf(document))).toMatch(/\nBeispiel Holding\n[^]*\nKd 17$/);
  });

  test.each(['gross-paid', 'credit-note', 'foreign-currency', 'small-amount', 'direct-debit', 'card'])(
    '%s has no GiroCode',
    (name) => expect(textOf(SHOWCASE[name]())).not.toMatch(/Banking-App|banking app/),
  );

  test('names in other scripts can be read back', () => {
    const text = textOf(SHOWCASE['other-scripts']());
    expect(NAMES_IN_OTHER_SCRIPTS.filter((name) => !text.includes(name))).toEqual([]);
    expect(text).not.toContain('�');
  });

  test('every particular is on the page, and an attachment can be opened', () => {
    const given = [];
    const pdf = pdfOf(invoice(everyParticular((name) => `<${name}${given.push(name)}>`)));
    const text = pagesOf(pdf).join('');
    // An electronic address and an identifier only route the XML. A German address has no region.
    const unprinted = given.filter((name, index) => !text.includes(`<${name}${index + 1}>`));
    expect(unprinted).toEqual(['region', 'Leitweg', 'identifier']);
    expect(attachmentOf(pdf, 2)).toEqual(TIME_SHEET);
  });

  test('a reminder asks for all that is owed, and holds no invoice to book', async () => {
    const interest = [{ from: '2026-05-17', to: '2026-06-01', ratePercent: 10.27, cents: 23 }];
    const amounts = { openCents: 5000, feeCents: 76, flatFeeCents: 4000, interestCents: 23, interest };
    const pdf = reminderPdf({ level: 3, ...amounts });
    expect(pagesOf(pdf)).toEqual([
      expect.stringMatching(
        /2\. Mahnung zur Rechnung RE-2026-1.*ausgeglichen -9,50 €.*0,76 €.*40,00 €.*10,27 % p\. a\..*90,99 € bis zum 11.06.2026/,
      ),
    ]);
    expect(await scan(pdf)).toMatch(/EUR90.99\n\n\nRE-2026-1$/);
    expect(String(poppler(pdf, 'pdfdetach', '-list', 'PDF'))).toContain('0 embedded files');
    const english = pagesOf(reminderPdf({ invoice: invoice({ language: 'en', sandbox: true }) }))[0];
    expect(english).toMatch(/TEST DOCUMENT.*Payment reminder for invoice RE-2026-1.*Please pay €59.50 by 11 Jun 2026/);
    expect(english).not.toMatch(/Interest|costs|settled/);
  });

  test('an invoice shows all that § 14 UStG asks for', () => {
    const text = textOf(invoice({ ...TAX_CASE_REQUESTS.domestic, deliveryDate: '2026-04-30', dueDate: '2026-05-16' }));
    for (const words of [
      'Beispiel GmbH · Musterweg 1 · 10115 Berlin',
      'Müller GmbH & Co. KG',
      'Heidestraße 17',
      '51147 Köln',
      'USt-IdNr. DE123456789',
      'Rechnung RE-2026-1',
      'Rechnungsdatum 02.05.2026',
      'Leistungsdatum 30.04.2026',
      '1 Jahreslizenz 3 50,00 € 19 % 150,00 €',
      'Summe netto 200,00 €',
      'Umsatzsteuer 19 % auf 150,00 € 28,50 €',
      'Umsatzsteuer 7 % auf 50,00 € 3,50 €',
      'Rechnungsbetrag 232,00 €',
      'Zahlbar bis zum 16.05.2026.',
      'Amtsgericht Berlin HRB 1',
    ]) {
      expect(text).toContain(words);
    }
  });

  test.each([
    ['gross-paid', ['darin Umsatzsteuer 19 % auf 73,23 € netto 13,91 €', 'je 100 g', 'Bezahlt'], /Zahlbar|Verwendungs/],
    [
      'reverse-charge-english',
      ['12.5 h €140.00 €1,750.00', 'Reverse charge', 'ATU13585627', '1 Jun 2026'],
      /VAT \d|0%/,
    ],
    ['credit-note', ['Rechnungskorrektur RK-2026-1', 'Zur Rechnung RE-2026-1 vom 02.05.2026'], /Gutschrift|Zahlbar/],
    ['foreign-currency', ['Total USD 59.50', 'VAT in EUR: €8.77', '1 EUR = 1.0834 USD'], /€59/],
    ['yen', ['1,5 333 JPY 19 % 500 JPY'], /,00 JPY/],
    ['mixed-cases', ['0 %¹', '–²', '¹ Nullsteuersatz', '² Steuerfrei nach § 4'], /³/],
    ['hostile-text', [`<b>"A" & 'B'</b> ]]> &amp; (\\) #ABC# Ελλάδα Жук Łódź -> <= ✓ 株式会社`], /TESTDOKUMENT/],
    ['down-payment', ['Anzahlungsrechnung RE-2026-1', 'Zeitpunkt der Leistung: 01.09.2026'], /Leistungsdatum/],
    ['down-payment-without-date', ['Down payment invoice', 'not yet agreed'], /Date of supply/],
    [
      'final-invoice',
      [
        'Schlussrechnung RE-2026-1',
        'Umsatzsteuer 19 % auf 10.000,00 € 1.900,00 €',
        'Gesamtbetrag 11.953,50 €',
        'RE-2025-7 vom 02.03.2026 -3.570,00 € erhalten am 09.03.2026 darin Umsatzsteuer 19 % auf 3.000,00 € netto 570,00 €',
        'Restbetrag 8.270,50 € darin Umsatzsteuer 19 % auf 6.950,00 € netto 1.320,50 €',
      ],
      /Rechnungsbetrag/,
    ],
    ['pfand', ['Rechnungsbetrag -4,60 €', 'Ihr Guthaben von 4,60 €'], /Zahlbar|Zu viel/],
    [
      'all-of-category-e',
      ['Mehrzweck-Gutschein', 'Durchlaufender Posten', 'Gebrauchtgegenstände/Sonderregelung', '⁴'],
      /38,17|114,51|35,49/,
    ],
    ['building-work', ['HRB 4711', 'Steuerschuldnerschaft des Leistungsempfängers'], /Ihre USt/],
    ['cash-basis', ['Versteuerung nach vereinnahmten Entgelten'], /Bezahlt/],
    ['direct-debit', ['59,50 € zum 16.05.2026 per SEPA-Lastschrift', 'M-1001', 'DE98ZZZ09999999999'], /Zahlbar/],
    ['replacement', ['Ersetzt die stornierte Rechnung RE-2025-9 vom 30.12.2025'], /Bezahlt/],
  ])('%s reads as it should', (name, present, absent) => {
    const text = textOf(SHOWCASE[name]());
    for (const words of present) expect(text).toContain(words);
    expect(text).not.toMatch(absent);
  });

  test('a small business shows no VAT rate, also on a cancellation', () => {
    const text = textOf(cancellation(invoice(TAX_CASE_REQUESTS.smallBusiness)));
    expect(text).toMatch(/Stornorechnung RK-2026-1.*Kleinunternehmer nach § 19 UStG/);
    expect(text).not.toMatch(/%|Umsatzsteuer|netto/);
  });

  test('every page has the table head, its number and the test mark, and no line is lost', () => {
    const pages = pagesOf(pdfOf(invoice({ lines: manyLines(200), sandbox: true })));
    expect(pages.length).toBeGreaterThan(4);
    pages.forEach((page, index) => {
      expect(page).toContain(`Seite ${index + 1} von ${pages.length}`);
      expect(page).toContain('TESTDOKUMENT');
      if (page.includes('Artikel')) expect(page).toContain('Pos. Beschreibung Menge');
    });
    expect(pages.join('').match(/Artikel \d+ aus dem Sortiment/g)).toEqual(manyLines(200).map(({ name }) => name));
  });

  test('a preview is marked, and can be neither booked nor paid', async () => {
    const pdf = renderDraftPdf(invoice());
    expect(pagesOf(pdf)[0]).toMatch(/ENTWURF.*Rechnung \(Entwurf\)/);
    expect(String(poppler(pdf, 'pdfdetach', '-list', 'PDF'))).toContain('0 embedded files');
    expect(await scan(pdf)).toBeUndefined();
  });

  test('the logo is at the top right', async () => {
    const pdf = pdfOf(invoice(), await printableLogo(await plain(600, 220, '#c02020').png().toBuffer()));
    // At this resolution a pixel is a millimetre.
    const pixel = await pictureOf(pdf, 25.4).extract({ left: 160, top: 28, width: 1, height: 1 }).raw().toBuffer();
    expect([...pixel]).toEqual([0xc0, 0x20, 0x20].map((value) => expect.closeTo(value, -1)));
  });
});
