import { expect, test } from 'vitest';
import { bodyOf } from '../../support/api.js';
import { soon } from '../stage.js';

export function main({ open }) {
  test('settings are changed one by one, and a wrong one is refused at its field', async () => {
    const { api, person } = await open();
    const holds = (wanted) => soon(async () => bodyOf(await api.get('/v1/settings'))).toMatchObject(wanted);
    await person.signIn(api, 'settings');
    bodyOf(await api.patch('/v1/settings', { seller: { city: 'Potsdam' } }));
    await person.fill({ IBAN: 'DE89 3704 0044 0532 0130 01', Telefon: '' });
    await person.click('Speichern');
    expect(await person.faultAt('IBAN')).toBe('Diese IBAN stimmt nicht. Ein Tippfehler?');
    await person.fill({ IBAN: 'DE89 3704 0044 0532 0130 00' });
    await person.click('Speichern');
    await holds({ seller: { iban: 'DE89370400440532013000', city: 'Potsdam' } });
    expect(bodyOf(await api.get('/v1/settings')).seller.phone).toBeUndefined();

    await person.click('Steuer', 'Zeile hinzufügen');
    await person.fill({
      'Zum One-Stop-Shop angemeldet': true,
      Klasse: 'buch',
      Land: ['Österreich'],
      'Satz in %': '10',
    });
    await person.click('Speichern');
    await holds({ seller: { oss: true }, vatClasses: { buch: { AT: 10 } } });

    await person.click('E-Mail');
    await person.fill({
      Server: '127.0.0.1',
      Port: '465',
      Benutzername: 'a@example.com',
      Passwort: 'p/#?%',
      Absender: 'rechnung@example.com',
    });
    await person.click('Speichern');
    await holds({ email: { from: 'rechnung@example.com' } });

    await person.go('settings/reminders');
    await person.fill({ Mahnkosten: '2,50' });
    await person.click('Speichern');
    await holds({ reminders: { levels: [{ afterDays: 7, feeCents: 250 }, {}, {}] } });

    await person.click('Rechnungen', 'Ändern');
    await person.fill({ Muster: 'R{N:4}', 'Zähler beginnt bei': '418' });
    await person.click('Speichern');
    await person.sees('R{N:4}');
    expect((await api.issue()).number).toBe('R0418');

    await person.click('API', 'Neuer Schlüssel');
    await person.fill({ Name: 'Shop' });
    await person.click('Erstellen');
    const apiKey = await person.field('Ihr Schlüssel').inputValue();
    expect((await api.get('/v1/session', { authorization: `Bearer ${apiKey}` })).body).toMatchObject({
      name: 'Shop',
      role: 'issuer',
    });
  });
}
