import { expect, test } from 'vitest';
import { setEmail, startMailServer } from '../../delivery/receivers.js';
import { bodyOf, line, sale } from '../../support/api.js';
import { PHONE } from '../browser.js';
import { at, keyed } from '../shop.js';
import { soon } from '../stage.js';

export function main({ open }) {
  test('an invoice is found, paid in part, credited, reminded of, sent, shared and written off', async () => {
    const { api, person, page } = await open();
    const mailServer = await startMailServer();
    await setEmail(api, mailServer.url, { automatic: false });
    await api.issue({ recipient: at('Max Beispiel'), lines: [line({ unitPriceCents: 1000 })], dueDate: '2026-05-20' });
    const invoice = await api.issue({
      recipient: at('Erika Müller', { email: 'erika@example.org' }),
      orderReference: '1001',
      dueDate: '2026-05-10',
    });
    await person.signIn(api, 'documents?status=unpaid');
    await person.sees('2 Rechnungen · 71,40 € offen');
    await soon(async () => (await person.rows())[0]).toBe(
      'RE-2026-2 Erika Müller 1001 02.05.2026 10.05.2026 überfällig 59,50 € 59,50 €',
    );
    await person.fill({ Suche: 'Mueller Erika 59,50 #1001' });
    await person.sees('1 Rechnung · 59,50 € offen');
    await person.click('RE-2026-2', 'Zahlung erfassen');
    await person.fill({ Betrag: '20' });
    await person.control('Buchen').dblclick();
    await person.sees('39,50', person.section('Stand'));

    await person.click('Mehr', 'Teilweise gutschreiben');
    await person.fill({ 'Betrag mit Steuer': '60' });
    await person.click('Korrektur ausstellen');
    expect(await person.faultAt('Betrag mit Steuer')).toBe('Das ist mehr, als von der Rechnung übrig ist.');
    await person.fill({ 'Betrag mit Steuer': '9,50' });
    await person.click('Korrektur ausstellen');
    await person.isAt('Rechnungskorrektur');
    await person.click('RE-2026-2', 'Mahnen');
    await person.sees('geht per E-Mail an erika@example.org');
    await person.click('Mahnen');
    await person.sees('Zahlungserinnerung', person.section('Mahnungen'));
    await person.click('Senden');
    await person.fill({ An: 'einkauf@example.org' });
    await person.click('Senden');
    await soon(() => mailServer.mails.flatMap(({ recipients }) => recipients).sort()).toEqual([
      'einkauf@example.org',
      'erika@example.org',
    ]);

    await person.click('Mehr', 'Link teilen', 'Link erstellen');
    const shared = Buffer.from(await (await fetch(await person.field('Link').inputValue())).arrayBuffer());
    await page.keyboard.press('Escape');
    expect((await person.download('PDF')).equals(shared)).toBe(true);

    await person.click('Mehr', 'Ausbuchen');
    await person.fill({ Grund: ['Forderungsausfall'] });
    await person.click('Ausbuchen');
    await person.sees('ausgebucht', person.section('Stand'));
    const { payments } = bodyOf(await api.get(`/v1/invoices/${invoice.id}`)).state;
    expect(payments).toMatchObject([{ amountCents: 2000 }, { amountCents: 3000, reason: 'badDebt' }]);
  });
}

export function failures({ open }) {
  test('on a phone, Back returns to the same place; a list is never stale, nor shown for another search', async () => {
    const { api, person, page } = await open({ viewport: PHONE });
    const invoices = Array.from({ length: 40 }, (_, index) => sale({ recipient: at(`Kunde ${index + 1}`) }));
    bodyOf(await api.post('/v1/invoices/batch', { invoices }));
    await person.signIn(api, 'documents');
    await person.click('Mehr anzeigen');
    await person.control('RE-2026-5').evaluate((link) => link.scrollIntoView({ block: 'center' }));
    const position = await page.evaluate(() => scrollY);
    await person.click('RE-2026-5');
    await person.sees('Jahreslizenz');
    await page.goBack();
    await soon(() => page.evaluate(() => scrollY)).toBe(position);
    await person.click('RE-2026-5');
    await person.control('Belege', page.getByRole('main')).click();
    await soon(() => page.evaluate(() => scrollY)).toBe(position);

    const search = (text) => page.getByRole('searchbox').fill(text);
    await search('RE-2026-40');
    await soon(() => person.rows()).toEqual([expect.stringContaining('offen')]);
    await keyed(api, 'invoices/RE-2026-40/payments', { amountCents: 5950, method: 'cash' });
    await page.keyboard.press('Enter');
    await soon(() => person.rows()).toEqual([expect.stringContaining('bezahlt')]);

    const outage = Promise.withResolvers();
    await page.route('**/v1/**', (route) => outage.promise.then(() => route.abort()));
    await search('RE-2026-39');
    await page.getByRole('status').getByText('Wird geladen').waitFor();
    expect(await person.rows()).toEqual([]);
    outage.resolve();
    await person.sees('Der Dienst antwortet nicht.');
    await page.unrouteAll({ behavior: 'wait' });
    await page.getByRole('searchbox').press('Enter');
    await soon(() => person.rows()).toEqual([expect.stringContaining('Kunde 39')]);
  });
}
