import { describe, test } from 'vitest';
import { XML_FORMATS } from '../../dist/src/documents/file-format.js';
import { printableLogo } from '../../dist/src/documents/logo.js';
import { renderDraftPdf } from '../../dist/src/documents/pdf/pdf.js';
import { missingForXRechnung } from '../../dist/src/domain/xrechnung.js';
import { corpus } from './corpus.js';
import { LOGOS } from './logos.js';
import { fileOf, invoice, line, reminderPdf } from './samples.js';
import { facturXFindings, hasValidator, hasVeraPdf, pdfAVerdicts, ruleFindings, save } from './tools.js';

const documents = [...corpus()];
const allWith = (files, value) => Object.fromEntries(files.map((file) => [file, value]));

function broken(format, right, wrong) {
  const bytes = fileOf(invoice(), format).toString('latin1').replace(right, wrong);
  return Buffer.from(bytes, 'latin1');
}

describe.concurrent('official checks', { timeout: 600_000 }, () => {
  test.skipIf(!hasValidator)('all XML meets the schemas and rules without a warning', async ({ expect }) => {
    const files = documents.flatMap(([name, document]) => {
      const formats = missingForXRechnung(document).length > 0 ? ['zugferd'] : XML_FORMATS;
      return formats.map((format) => save(`${name}.${format}.xml`, fileOf(document, format)));
    });
    expect(files.length).toBeGreaterThanOrEqual(3 * (30 + 200));
    const faulty = {
      [save('wrong-total.xml', broken('zugferd', 'GrandTotalAmount>59.50', 'GrandTotalAmount>59.51'))]: 'BR-CO-15',
      [save('wrong-total-ubl.xml', broken('xrechnung-ubl', '>59.50</cbc:Payable', '>1.00</cbc:Payable'))]: 'BR-CO-16',
      [save('no-reference.xml', broken('xrechnung-cii', /<ram:BuyerReference>.*/, ''))]: 'BR-DE-15',
      [save('no-reference-ubl.xml', broken('xrechnung-ubl', /<cbc:BuyerReference>.*/, ''))]: 'BR-DE-15',
      [save('no-schema.xml', broken('zugferd', /ram:LineID/g, 'ram:Unknown'))]: 'XSD',
    };

    const findings = await ruleFindings([...files, ...Object.keys(faulty)]);

    for (const [file, rule] of Object.entries(faulty)) expect(findings[file].join()).toContain(rule);
    expect(files.flatMap((file) => findings[file].map((rule) => `${file}: ${rule}`))).toEqual([]);
  });

  test.skipIf(!hasValidator)("ZUGFeRD meets Factur-X's own schema and rules", async ({ expect }) => {
    const chosen = documents.filter(([name]) => !/^seed-(\d\d+)/.test(name));
    const files = chosen.map(([name, document]) => save(`${name}.factur-x.xml`, fileOf(document, 'zugferd')));
    const empty = broken('zugferd', /<ram:ActualDeliverySupplyChainEvent>[^]*ChainEvent>/, '');

    const findings = await facturXFindings([...files, save('empty.xml', empty)]);

    expect(findings).toEqual([expect.stringMatching(/^empty.xml: .*R008/)]);
  });

  test.skipIf(!hasVeraPdf)('all PDFs are PDF/A-3b', async ({ expect }) => {
    const everyCharacter = Array.from({ length: 32 }, (_, block) =>
      line({ description: String.fromCharCode(...Array.from({ length: 2048 }, (_, at) => block * 2048 + at)) }),
    );
    const files = [
      ...documents.map(([name, document]) => save(`${name}.pdf`, fileOf(document, 'pdf'))),
      save('every-character.pdf', fileOf(invoice({ lines: everyCharacter }), 'pdf')),
      save('reminder.pdf', reminderPdf()),
      save('draft.pdf', renderDraftPdf(invoice())),
    ];
    for (const [name, create] of Object.entries(LOGOS)) {
      files.push(save(`logo-${name}.pdf`, fileOf(invoice(), 'pdf', await printableLogo(await create()))));
    }
    const faulty = [
      save('font-missing.pdf', broken('pdf', /FontFile2/g, 'FontFileX')),
      save('raw-cmyk-logo.pdf', fileOf(invoice(), 'pdf', await LOGOS.cmyk())),
    ];

    expect(await pdfAVerdicts([...files, ...faulty])).toEqual({
      ...allWith(files, 'PASS'),
      ...allWith(faulty, 'FAIL'),
    });
  });
});
