import { expect, test } from 'vitest';
import { bodyOf, line } from '../../support/api.js';
import { at, MARKUP } from '../shop.js';
import { soon } from '../stage.js';

const newest = async (api) => (await api.all('/v1/invoices')).at(-1);

export function main({ open }) {
  test('an invoice is written by keyboard from suggestions, outlives a reload, and can be replaced', async () => {
    const { api, person, page } = await open();
    await api.issue({
      recipient: at(MARKUP, { email: 'alt@example.org' }),
      lines: [line({ name: 'Kochbuch', unitPriceCents: 1400, vatRatePercent: 7 })],
    });
    await person.signIn(api, 'write');
    // Only keys of a US keyboard reach React in Firefox, whose driver inserts other letters by script.
    for (const [label, typed] of [
      ['Name oder Firma', 'script'],
      ['Bezeichnung', 'koch'],
    ]) {
      await person.tabTo(person.field(label));
      await page.keyboard.type(typed);
      // Suggestions for the first letters would be replaced under the arrow key.
      await page.waitForFunction(
        (q) => performance.getEntriesByType('resource').some(({ name }) => new URL(name).searchParams.get('q') === q),
        typed,
      );
      await person.settled();
      await page.getByRole('listbox').getByRole('option', { name: typed }).waitFor();
      await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Enter');
    }
    await person.tabTo(person.field('Menge'));
    await person.fill({ Menge: '2,5' });
    await person.click('Position hinzufügen');
    await person.fill(
      { Bezeichnung: 'Pfanne', 'Preis netto': '1.234,50 €', Steuer: ['19\u00a0% Regelsatz'] },
      page.getByRole('group', { name: 'Position 2' }),
    );
    await person.sees('1.506,51', page.getByRole('complementary', { name: 'Vorschau' }));

    await page.reload();
    await person.sees('Ihr Entwurf ist noch da.');
    await person.field('Ort').press('Enter');
    await person.tabTo(person.control('Jetzt ausstellen'));
    await page.keyboard.press('Enter');
    await person.isAt(/^Rechnung RE-/);
    await person.sees(MARKUP);
    expect(await page.locator('main :is(script, img)').count()).toBe(0);
    const lines = [
      { name: 'Kochbuch', quantity: 2.5, unitPriceCents: 1400, vatRatePercent: 7 },
      { name: 'Pfanne', quantity: 1, unitPriceCents: 123_450, vatRatePercent: 19 },
    ];
    const written = await newest(api);
    expect(written).toMatchObject({ recipient: at(MARKUP), lines, totals: { grossCents: 150_651 } });

    await person.click('Mehr', 'Berichtigen und ersetzen');
    await person.fill({ 'Straße und Hausnummer': 'Heidestraße 71', 'E-Mail': '' });
    await person.click('Prüfen und ausstellen', 'Jetzt ausstellen');
    await person.sees('Ersetzt die Rechnung');
    const replacement = await newest(api);
    expect(replacement).toMatchObject({ lines, replaces: { id: written.id } });
    expect(replacement.recipient).toEqual(at(MARKUP, { street: 'Heidestraße 71', country: 'DE' }));
    await person.go('write');
    expect(await person.field('Bezeichnung').inputValue()).toBe('');
  });
}

export function failures({ open }) {
  test('faults stand at their fields in either language, and a lost answer gives no second invoice', async () => {
    const { api, person, page } = await open();
    bodyOf(await api.post('/v1/periods/close', { through: '2025-12-31' }));
    await person.signIn(api, 'write');
    await person.fill({ Bezeichnung: 'Beratung', 'Preis netto': '300', Rechnungsdatum: '31.2.26' });
    await person.click('Prüfen und ausstellen');
    expect(await person.faultAt('Rechnungsdatum')).toBe('Diesen Tag gibt es nicht.');
    await person.fill({ Rechnungsdatum: '1.12.25' });
    await person.click('Prüfen und ausstellen');
    expect(await person.faultAt('Name oder Firma')).toBe('Nötig, außer im Inland bis 250 €.');
    await person.fill({ 'Preis netto': '100' });
    await person.click('English', 'Review and issue');
    expect(await person.faultAt('Invoice date')).toBe('The books are closed through 31 Dec 2025. Use a later date.');

    await person.fill({ 'Invoice date': '2026-01-02' });
    await page.route('**/v1/invoices', (route) => route.fetch().then(() => route.abort()));
    await person.click('Review and issue', 'Issue now');
    await person.sees('nothing is booked twice');
    await page.unrouteAll({ behavior: 'wait' });
    await page.reload();
    await person.fill({ 'Net price': '101' });
    await person.click('Review and issue', 'Issue now');
    await person.sees('This draft has already become the invoice RE-2026-1');
    await person.fill({ 'Net price': '100' });
    await person.click('Review and issue', 'Issue now');
    await person.isAt('Invoice RE-2026-1');
    expect(await api.all('/v1/invoices')).toHaveLength(1);
  });
}

export function rareSales({ open }) {
  test('a copy keeps every figure, a down payment leads to its final invoice, and a sale abroad asks what is sold', async () => {
    const { api, person } = await open();
    const original = await api.issue({
      pricesIncludeVat: true,
      lines: [
        line({ unitPriceCents: 695, priceBaseQuantity: 10, quantity: 1250, discountPercent: 5, buyerSku: 'A-1' }),
        line({ vatRatePercent: 7, discountCents: 100 }),
        line({ vatCategory: 'E', vatRatePercent: 0, exemptionReason: '§ 4 Nr. 21 UStG' }),
      ],
      discounts: [{ reason: 'Treue', percent: 3 }],
      charges: [{ reason: 'Versand', amountCents: 495, vatCategory: 'S', vatRatePercent: 7 }],
      cashDiscount: { days: 7, percent: 2 },
    });
    await person.signIn(api, `write?copy=${original.id}`);
    await person.fill({ Art: ['Anzahlungsrechnung'], 'Schon bezahlt?': ['Überweisung'] });
    await person.click('Prüfen und ausstellen', 'Jetzt ausstellen');
    await person.isAt(/^Anzahlungsrechnung/);
    const { vatBreakdown, lines, cashDiscount } = original;
    expect(await newest(api)).toMatchObject({ vatBreakdown, lines, cashDiscount, state: { openCents: 0 } });

    await person.click('Mehr', 'Schlussrechnung schreiben');
    await person.fill({ Menge: '2000' });
    await person.click('Prüfen und ausstellen', 'Jetzt ausstellen');
    await person.isAt(/^Schlussrechnung/);
    const { totals } = await newest(api);
    await person.click('Mehr', 'Berichtigen und ersetzen');
    await person.fill({ Ort: 'Bonn' });
    await person.click('Prüfen und ausstellen', 'Jetzt ausstellen');
    await person.sees('Ersetzt die Rechnung');
    expect(await newest(api)).toMatchObject({ totals, deducts: [{}], recipient: { city: 'Bonn' } });

    await person.go('write');
    const address = {
      'Name oder Firma': 'Exemple SARL',
      'Straße und Hausnummer': '1 rue Exemple',
      PLZ: '75001',
      Ort: 'Paris',
    };
    await person.fill({
      ...address,
      Land: ['Frankreich'],
      'USt-IdNr.': 'fr 40 303265045',
      Bezeichnung: 'Beratung',
      'Preis netto': '100',
    });
    await person.unfold('Referenzen');
    await person.fill({ Währung: ['USD'], 'Kurs: USD je Euro': '1,1' });
    await person.field('Währung').focus();
    await person.fill({ Währung: ['JPY'] });
    await soon(() => person.field('Preis netto').inputValue()).toBe('100');
    expect(await person.field('Kurs: JPY je Euro').inputValue()).toBe('');
    await person.fill({ Währung: ['EUR'] });
    await person.upload('Stunden.csv', 'Tag;Stunden');
    await person.click('Prüfen und ausstellen');
    expect(await person.faultAt('Art der Leistung')).toBe('Davon hängt die Steuer ab. Bitte wählen.');
    await person.fill({ 'Art der Leistung': ['Dienstleistungen'] });
    await person.click('Prüfen und ausstellen', 'Jetzt ausstellen');
    await person.isAt(/^Rechnung RE-/);
    expect(await newest(api)).toMatchObject({
      totals: { grossCents: 10_000 },
      vatBreakdown: [{ taxCase: 'euService' }],
      attachments: [{ fileName: 'Stunden.csv' }],
    });
  });
}
