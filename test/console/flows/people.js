import { expect, test } from 'vitest';
import { apiAt, bodyOf } from '../../support/api.js';
import { newEmail, PASSWORD } from '../../support/people.js';
import { OPERATOR_KEY } from '../../support/service.js';

export function main({ stage, visitor }) {
  test('the first link leads to a first invoice, and an invited accountant gets only what the role allows', async () => {
    const { setupUrl } = bodyOf(await apiAt(stage.url, OPERATOR_KEY).post('/v1/setup-links', {}), 201);
    const owner = await visitor();
    await owner.page.goto(setupUrl);
    await owner.fill({
      'Name oder Firma': 'Werkstatt Beispiel',
      'Straße und Hausnummer': 'Musterweg 1',
      PLZ: '01067',
      Ort: 'Dresden',
      'E-Mail': newEmail(),
      'Neues Passwort': PASSWORD,
    });
    await owner.click('Einrichten');
    expect(await owner.faultAt('USt-IdNr.')).toBe('USt-IdNr. oder Steuernummer ist nötig.');
    await owner.fill({ Steuernummer: '201/123/45678' });
    await owner.click('Einrichten', 'Erste Rechnung schreiben');
    await owner.fill({ Bezeichnung: 'Reparatur', 'Preis netto': '50' });
    await owner.click('Prüfen und ausstellen', 'Jetzt ausstellen');
    await owner.isAt(/^Rechnung RE-\d{4}-1$/);

    await owner.click('Einstellungen', 'Personen', 'Einladen');
    const email = newEmail();
    await owner.fill({ 'E-Mail': email });
    await owner.click('Link erstellen');
    const accountant = await visitor();
    await accountant.page.goto(await owner.field('Link').inputValue());
    await accountant.fill({ 'Neues Passwort': PASSWORD });
    await accountant.click('Speichern und anmelden');
    await accountant.sees('59,50');
    expect(await accountant.control('Neue Rechnung').count()).toBe(0);

    const tab = await accountant.page.context().newPage();
    await tab.goto(`${stage.url}/console#/write`);
    await tab.getByText('nicht für Ihre Rolle').waitFor();
    await accountant.click('Abmelden');
    await tab.getByRole('heading', { name: 'Anmelden' }).waitFor();
    await tab.close();
    await accountant.isAt('Anmelden');
    await accountant.fill({ 'E-Mail': email, Passwort: PASSWORD });
    await accountant.click('Anmelden');
    await accountant.isAt('Werkstatt Beispiel');
  });
}

export function failures({ open }) {
  test('a dead link and a wrong key are explained, and a session that ends leads back to the sign-in', async () => {
    const { api, person } = await open();
    await person.go('invite?token=spent');
    await person.sees('Dieser Link ist benutzt');
    await person.click('Zur Anmeldung', 'Mit API-Schlüssel');
    await person.fill({ 'API-Schlüssel': 'wrong' });
    await person.click('Anmelden');
    expect(await person.faultAt('API-Schlüssel')).toBe('Diese Zugangsdaten stimmen nicht.');

    const key = bodyOf(await api.post('/v1/api-keys', { role: 'issuer', name: 'Kasse' }), 201);
    await person.fill({ 'API-Schlüssel': ` ${key.apiKey} ` });
    await person.click('Anmelden');
    await person.isAt('Beispiel GmbH');
    await person.settled();
    expect(await person.control('Einstellungen').count()).toBe(0);
    expect(await person.page.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.cookie]))).toBe(
      '[{},{},""]',
    );
    await api.delete(`/v1/api-keys/${key.id}`);
    await person.click('Belege');
    await person.isAt('Anmelden');
  });
}
