import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bodyOf, SELLER } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';
import { requestOf, rootOf } from './kosit-request.js';

const FOLDER = new URL('../../../shared/einvoice/samples/', import.meta.url);
const SAMPLES = existsSync(FOLDER) ? readdirSync(FOLDER).filter((name) => name.endsWith('_ubl.xml')) : [];
/** One rounds the amount due (BT-114), and the other has charges on its lines (BG-28). */
const LEFT_OUT = /^(01\.17|03\.07)/;

/** The samples' stand-ins that are no real value, and what takes their place. */
const PLACEHOLDERS = [
  [/>(DE ?123456789|ATU123456789|DE12345464867|DE124567)</g, '>DE136695976<'],
  [/>(DE12345ABC|DE987654321|DE152138634)</g, '>DE811907980<'],
  [/\[BIC\]/g, 'COBADEFFXXX'],
  [/\[Mandate reference[^<]*/g, 'M-1001'],
  [/(?<=schemeID="SEPA">)[^<]*/g, 'DE98ZZZ09999999999'],
  // No supply of that day bore 19%.
  [/>2020-11-23</g, '>2021-01-04<'],
];

/** Terms that come back with a value of the service's own. */
const OWN_VALUE = [/^\/(ID|InvoiceTypeCode)$/, /TaxExemptionReason$/, /PriceAmount$/, /PaymentTerms\/Note$/];
/** What only UBL needs, and the price's base quantity, which is not written where it is 1. */
const NO_TERM = /TaxScheme\/ID$|NetworkID$|BaseQuantity/;
/** A transfer by a code other than SEPA's, and a buyer's tax number, for which EN 16931 has no term. */
const KNOWN_LOSSES = {
  '01.20': ['/PaymentMeans/PaymentMeansCode: 42'],
  '01.21': ['/AccountingCustomerParty/Party/PartyTaxScheme/CompanyID: 04523249415'],
};

/** Every text and attribute by its path. Lines keep their number, so that a value must be on the right one. */
function valuesOf(node, path = '', values = new Map()) {
  for (const [name, content] of Object.entries(node)) {
    if (Array.isArray(content)) {
      content.forEach((child, at) => valuesOf(child, `${path}/${name}${/Line(Item)?$/.test(name) ? at : ''}`, values));
    } else if (content !== '' && name !== '@_schemaLocation') {
      const value = /^-?\d+\.\d+$/.test(content) ? String(Number(content)) : content.replace(/\s/g, '');
      values.getOrInsert(name === '#text' ? path : path + name, []).push(value);
    }
  }
  return values;
}

function sampleText(name) {
  const given = readFileSync(new URL(name, FOLDER), 'utf8');
  return PLACEHOLDERS.reduce((xml, [placeholder, value]) => xml.replace(placeholder, value), given);
}

describe.skipIf(SAMPLES.length === 0)("KoSIT's standard invoices", () => {
  test('are 33, of which two are left out', () => {
    expect([SAMPLES.length, SAMPLES.filter((name) => LEFT_OUT.test(name)).length]).toEqual([33, 2]);
  });

  test.each(SAMPLES.filter((name) => !LEFT_OUT.test(name)))('%s comes back with its totals and terms', async (name) => {
    const sample = rootOf(sampleText(name));
    const { seller, request } = requestOf(sample);
    const nothing = Object.fromEntries(Object.keys(SELLER).map((field) => [field, undefined]));
    const api = await newTenant({ seller: { ...nothing, ...seller, street: seller.street ?? SELLER.street } });
    const { id } = await api.issue(request);
    const download = async (format) => {
      const answer = await api.get(`/v1/invoices/${id}/xml?format=${format}`);
      bodyOf(answer);
      return valuesOf(rootOf(answer.text));
    };

    const ubl = await download('xrechnung-ubl');
    const inCii = new Set([...(await download('xrechnung-cii')).values()].flat());

    const lost = [...valuesOf(sample)].flatMap(([path, values]) => {
      if (NO_TERM.test(path)) return [];
      if (OWN_VALUE.some((pattern) => pattern.test(path))) return ubl.has(path) ? [] : path;
      const asCii = (value) => value.replace(/^#\w+#/, '').replace(/^(\d{4})-(\d\d)-(\d\d)$/, '$1$2$3');
      const isKept = (value) => ubl.get(path)?.includes(value) && (value === 'SEPA' || inCii.has(asCii(value)));
      return values.filter((value) => !isKept(value)).map((value) => `${path}: ${value.slice(0, 50)}`);
    });
    expect(lost).toEqual(KNOWN_LOSSES[name.slice(0, 5)] ?? []);
  });
});
