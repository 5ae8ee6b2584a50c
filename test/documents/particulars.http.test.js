import { describe, expect, test } from 'vitest';
import { bodyOf, line, RECIPIENT, sale } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';
import { DIRECT_DEBIT, everyParticular } from './samples.js';

const CREDITOR = { creditorId: 'de98 zzz 09999999999' };
const exported = (address) => ({
  recipient: { name: 'Buyer', street: '1 Main Road', ...address },
  lines: [line({ vatCategory: 'G', vatRatePercent: 0 })],
});
const faultsOf = ({ body }) => body.errors?.map(({ path }) => path) ?? [];

describe('addresses', () => {
  test('need what their country needs', async () => {
    const api = await newTenant();
    for (const [address, missing] of [
      [{ country: 'HK', city: 'Kowloon' }, []],
      [{ country: 'SG', postcode: '238801' }, []],
      [{ country: 'AE', region: 'Dubai' }, []],
      [{ country: 'xk', city: 'Prishtinë' }, []],
      [{ country: 'SS', city: 'Juba' }, []],
      [{ country: 'CH', postcode: '8098', city: 'Zürich', street: null }, []],
      [{ country: 'US', postcode: '97477', city: 'Springfield' }, []],
      [{ country: 'US', city: 'Springfield', region: 'OR' }, ['postcode']],
      [{ country: 'SG', city: 'Singapore' }, ['postcode']],
      [{ country: 'HK', city: 'Kowloon', street: '' }, ['street']],
      [{ country: 'QA' }, ['city']],
    ]) {
      const answer = await api.post('/v1/invoices/preview', sale(exported(address)));
      expect(faultsOf(answer), JSON.stringify(address)).toEqual(missing.map((field) => `recipient.${field}`));
    }
  });

  test('take any tax number outside the EU, and only a VAT ID inside', async () => {
    const api = await newTenant();
    const address = { country: 'AU', postcode: '2000', city: 'Sydney' };
    for (const vatId of ['51 824 753 556', '12.345.678/0001-95', 'GRU010101AB1', 'DES9901019X2', 123456789]) {
      expect((await api.post('/v1/invoices/preview', sale(exported({ ...address, vatId })))).status, vatId).toBe(200);
    }
    for (const vatId of ['123456789', 'n/a', 'DE12345678X']) {
      const answer = await api.post('/v1/invoices', sale({ recipient: { ...RECIPIENT, vatId } }));
      expect(faultsOf(answer), vatId).toEqual(['recipient.vatId']);
    }
  });
});

describe('particulars', () => {
  test('are stored as sent, stay on a replacement, and a correction repeats the references', async () => {
    const { seller, attachments: _, ...request } = everyParticular();
    const api = await newTenant({ seller });
    const invoice = await api.issue(request);
    // It moves to the VAT breakdown.
    request.lines = request.lines.map(({ exemptionReason: _reason, ...rest }) => rest);
    expect(invoice).toMatchObject({ ...request, seller });

    const change = { idempotencyKey: 'new', remove: ['projectReference', 'recipient.contact'] };
    const replacement = bodyOf(await api.post(`/v1/invoices/${invoice.id}/replacement`, change), 201);
    const { projectReference: _project, recipient: _recipient, ...kept } = request;
    expect(replacement).toMatchObject(kept);
    expect([replacement.projectReference, replacement.recipient.contact]).toEqual([undefined, undefined]);

    const back = { idempotencyKey: 'back', items: [{ line: 0, quantity: 1 }] };
    const credit = bodyOf(await api.post(`/v1/invoices/${replacement.id}/credit-notes`, back), 201);
    expect(credit).toMatchObject({ contractReference: 'contractReference', lines: [{ orderLine: 'orderLine' }] });
    expect(credit).not.toHaveProperty('paymentTerms');
  });

  test('that contradict each other are refused', async () => {
    const api = await newTenant({ seller: CREDITOR });
    for (const [fields, path] of [
      [{ directDebit: DIRECT_DEBIT, currency: 'USD', exchangeRate: 1.1 }, 'directDebit'],
      [{ directDebit: { ...DIRECT_DEBIT, signedOn: '2026-05-03' } }, 'directDebit.signedOn'],
      [{ directDebit: { ...DIRECT_DEBIT, mandateId: 'Müller' } }, 'directDebit.mandateId'],
      [{ directDebit: DIRECT_DEBIT, paymentMeans: { method: 'transfer' } }, 'paymentMeans.method'],
      [{ paymentMeans: { method: 'card', cardLastDigits: '4242 4242 4242 4242' } }, 'paymentMeans.cardLastDigits'],
      [{ taxPointDate: '2026-05-01' }, 'taxPointDate'],
      [{ exemptionCode: 'VATEX-EU-132' }, 'exemptionCode'],
      [{ vatCurrency: { currency: 'EUR', exchangeRate: 1 } }, 'vatCurrency.currency'],
      [{ lines: [line({ id: 'a' }), line({ id: 'a' })] }, 'lines[1].id'],
      [{ lines: [line({ listPriceCents: 1 })] }, 'lines[0].listPriceCents'],
      [{ charges: [{ reason: 'Fracht', amountCents: 1, reasonCode: 95 }] }, 'charges[0].reasonCode'],
      [{ discounts: [{ reason: 'Treue', percent: 1, baseCents: 5000 }] }, 'discounts[0].baseCents'],
    ]) {
      expect(faultsOf(await api.post('/v1/invoices', sale(fields)))).toEqual([path]);
    }
  });

  test('a direct debit needs a creditor identifier with right check digits', async () => {
    const api = await newTenant();
    expect(faultsOf(await api.post('/v1/invoices', sale({ directDebit: DIRECT_DEBIT })))).toEqual([
      'seller.creditorId',
    ]);
    const mistyped = await api.patch('/v1/settings', { seller: { creditorId: 'DE98ZZZ09999999998' } });
    expect(faultsOf(mistyped)).toEqual(['seller.creditorId']);
    bodyOf(await api.patch('/v1/settings', { seller: CREDITOR }));
    expect((await api.issue({ directDebit: DIRECT_DEBIT })).seller.creditorId).toBe('DE98ZZZ09999999999');
  });
});
