import { expect, test } from 'vitest';
import { bodyOf } from '../../support/api.js';
import { at, MANDATE, statementOf } from '../shop.js';
import { soon } from '../stage.js';

export function main({ open }) {
  test('a statement is imported and matched, and direct debits are collected', async () => {
    const { api, person, page } = await open();
    bodyOf(await api.patch('/v1/settings', { seller: { creditorId: 'DE98ZZZ09999999999' } }));
    await api.issue();
    await api.issue({ recipient: at('Max Beispiel') });
    await api.issue({ recipient: at('Musterbau GmbH'), directDebit: MANDATE });
    await person.signIn(api, 'bank');
    await person.upload('brief.txt', 'Sehr geehrte Damen und Herren');
    await person.sees('nicht als Kontoauszug zu lesen');
    await person.upload(
      'umsaetze.csv',
      statementOf(
        ['08.05.2026', 'Erika Muster', 'RE-2026-1', '59,50'],
        ['09.05.2026', 'Oma Lotte', 'Für den Enkel', '20,00'],
      ),
    );
    await person.sees('2 von 2 Umsätzen neu, 1 zugeordnet.');
    await person.click('Zuordnen');
    await person.front.getByRole('combobox').pressSequentially('Max');
    await page.getByRole('option', { name: 'Max Beispiel' }).and(page.locator(':only-child')).click();
    await person.click('Buchen');
    await soon(async () => (await api.all('/v1/invoices')).map(({ state }) => state.openCents)).toEqual([
      0, 3950, 5950,
    ]);

    await person.click('Lastschriften', 'Lastschriften einziehen');
    await person.sees('1 Rechnung · 59,50');
    expect((await person.download('SEPA-Datei erstellen')).toString()).toContain(MANDATE.iban);
  });

  test('a schedule issues the periods that have begun, and does not take the name of another', async () => {
    const { api, person } = await open();
    await person.signIn(api, 'schedules');
    const schedule = {
      Bezeichnung: 'Wartung',
      'Preis netto': '100',
      'Name der Serie': 'wartung',
      Beginn: '1.1.2026',
      Ende: '28.2.2026',
    };
    await person.click('Neue Serie');
    await person.fill(schedule);
    await person.sees('sofort berechnet');
    await person.click('Serie speichern');
    await person.isAt('Serienrechnungen');
    await soon(async () => (await api.all('/v1/invoices')).map(({ servicePeriod }) => servicePeriod.to)).toEqual([
      '2026-01-31',
      '2026-02-28',
    ]);
    await person.click('Neue Serie');
    await person.fill(schedule);
    await person.click('Serie speichern');
    expect(await person.faultAt('Name der Serie')).toBe('Eine Serie mit diesem Namen gibt es schon.');
  });
}
