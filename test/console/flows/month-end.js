import { expect, test } from 'vitest';
import { bodyOf, line } from '../../support/api.js';
import { soon } from '../stage.js';

export function main({ open }) {
  test('an accountant is stopped by a duplicate, closes the month, exports it once, and sees a late invoice', async () => {
    const { api, person, page } = await open();
    const december = { issueDate: '2025-12-10', lines: [line({ unitPriceCents: 10_075 })] };
    await api.issue(december);
    await api.issue(december);
    await person.signIn(await api.as('accountant'), 'month-end?month=2025-12');
    await person.sees('RE-2025-1 – RE-2025-2. Keine Nummer fehlt.');
    await person.click('Monat abschließen');
    await person.sees('Vielleicht doppelte Rechnungen: 1 (Dezember 2025)');
    expect(await person.control('Endgültig abschließen').count()).toBe(0);
    await page.keyboard.press('Escape');
    await person.click('Beide stimmen');
    await person.sees('Kein Verdacht ist offen.');
    await person.click('Monat abschließen', 'Endgültig abschließen');
    await person.sees('Die Bücher sind bis zum 31.12.2025 abgeschlossen.');
    const vat = person.section('Umsatzsteuer-Voranmeldung');
    await soon(() => person.rows(vat)).toEqual(['Kz 81 Inland 19 % 201 € 201,50 € 38,28 €']);

    await person.fill({ Beraternummer: '1001', Mandantennummer: '1' });
    await person.click('Speichern');
    await person.sees('2 Buchungen, Kontrollsumme 239,78');
    expect((await person.download('Umsätze exportieren')).toString('latin1')).toContain('"RE-2025-2"');
    await soon(() => person.control('Umsätze exportieren').count()).toBe(0);
    await person.sees('Nichts Neues.');
    const journal = await api.get('/v1/reports/journal?from=2025-12-01&to=2025-12-31&format=csv');
    expect((await person.download('Rechnungsausgangsbuch CSV')).toString()).toBe(journal.text);

    await api.issue({
      issueDate: '2026-01-05',
      deliveryDate: '2025-12-20',
      lines: [line({ unitPriceCents: 100_000 })],
    });
    await person.go('?year=2026');
    await person.sees(/1\.000,00\s€netto, nach Belegdatum/);
    await person.click('Zahlen ansehen');
    await person.sees('Seit dem Abschluss geändert, um 1.000,00 € netto und 190,00 € Steuer.', vat);
    expect(await page.getByRole('listitem').filter({ has: vat }).getByRole('img').getAttribute('aria-label')).toBe(
      'offen',
    );
    await person.click('Januar');
    await person.sees('Berichtigung für Dezember 2025');
    expect(bodyOf(await api.get('/v1/periods'))).toEqual({ closedThrough: '2025-12-31' });
  });
}

export function failures({ open }) {
  test('the month-end shows its figures while the check of the numbers is still under way', async () => {
    const { api, person, page } = await open();
    await api.issue({ issueDate: '2025-12-10' });
    await person.signIn(api, 'account');
    const check = Promise.withResolvers();
    await page.route('**/v1/reports/completeness?*', (route) => check.promise.then(() => route.continue()));
    await page.goto(`${person.url}/console#/month-end?month=2025-12`);
    await person.sees('9,50', person.section('Umsatzsteuer-Voranmeldung'));
    await person.sees('Kein Verdacht ist offen.');
    await person.section('Lückenlose Nummern').getByRole('status').waitFor();
    check.resolve();
    await person.sees('Keine Nummer fehlt.');
  });
}
