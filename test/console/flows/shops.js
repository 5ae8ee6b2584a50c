import { expect, onTestFinished, test } from 'vitest';
import { startShops } from '../../shops/fake/server.js';
import { FakeShopify } from '../../shops/fake/shopify.js';
import { FakeWooCommerce } from '../../shops/fake/woocommerce.js';
import { stuckPayments } from '../shop.js';
import { soon } from '../stage.js';

export function main({ stage, open }) {
  test('Stripe is connected, and a stuck sale holds up only its own month until it is settled at home', async () => {
    const { api, person } = await open();
    const account = stage.stripe.openAccount();
    await person.signIn(api, 'shops');
    await person.click('Stripe verbinden');
    expect(await person.field('Webhook-Adresse').inputValue()).toBe(`${stage.url}/v1/stripe/webhook/${api.tenantId}`);
    await person.unfold('Steuer und Weiteres');
    await person.fill({
      'Eingeschränkter Schlüssel': account.apiKey.replace('live', 'test'),
      'Webhook-Geheimnis': account.webhookSecret,
      'Verkäufe ab': '1.1.2026',
      'Auf Checkout oder Invoice warten': '0',
    });
    await person.click('Verbinden');
    expect(await person.faultAt('Eingeschränkter Schlüssel')).toContain('Live-Schlüssel');
    await person.fill({ 'Eingeschränkter Schlüssel': account.apiKey });
    await person.click('Verbinden');
    await person.sees('Stripe ist verbunden');

    await stuckPayments(api, account, [
      { amount: 4900, at: Date.parse('2026-03-10') / 1000 },
      { amount: 7700, currency: 'usd', at: Date.parse('2026-04-10') / 1000 },
    ]);
    await person.go('month-end?month=2026-04');
    await person.sees('77,00 $', person.section('Stripe'));
    expect(await person.section('Stripe').textContent()).not.toContain('49,00');
    await person.click('Klären', 'Von der Liste nehmen');
    await person.sees('entsteht dann kein Beleg');
    await person.click('Von der Liste nehmen');
    await person.sees('Kein Verkauf dieses Monats ist zu klären.');

    await person.click('Start');
    await person.sees('Stripe: Steuersatz unbekannt');
    await person.click('Klären');
    await person.fill({ Steuersatz: '19' });
    await person.click('Erneut prüfen');
    await person.sees('Nichts wartet auf Sie.');
    await soon(() => api.all('/v1/invoices')).toMatchObject([
      { source: 'stripe', totals: { grossCents: 4900, vatCents: 782 } },
    ]);
  });
}

export function failures({ open }) {
  test.each([
    [
      'WooCommerce',
      FakeWooCommerce,
      'Consumer secret',
      (shop) => ({
        'Consumer key': shop.consumerKey,
        'Consumer secret': shop.consumerSecret,
        'Webhook-Geheimnis': shop.webhookSecret,
      }),
    ],
    [
      'Shopify',
      FakeShopify,
      'Client secret',
      (shop) => ({ 'Client ID': shop.clientId, 'Client secret': shop.clientSecret }),
    ],
  ])(
    '%s refuses a wrong secret, and with the right one a sync invoices its order',
    async (name, Shop, secret, fieldsOf) => {
      const [{ api, person }, shops] = await Promise.all([open(), startShops()]);
      onTestFinished(() => shops.stop());
      const shop = shops.open(Shop);
      const order = shop.sell();
      await person.signIn(api, 'shops');
      await person.click(name, `${name} verbinden`);
      const fields = { 'Adresse des Shops': shop.url, 'Verkäufe ab': '1.1.2026', ...fieldsOf(shop) };
      await person.fill({ ...fields, [secret]: 'cs_0123456789abcdef' });
      await person.click('Verbinden');
      await person.sees('Prüfen Sie Adresse und Zugangsdaten.');
      await person.fill(fields);
      await person.click('Verbinden');
      await person.sees(`${name} ist verbunden`);
      await person.click('Abgleichen', 'Abgleichen');
      await soon(() => api.all('/v1/invoices')).toMatchObject([{ totals: { grossCents: shop.totalOf(order) } }]);
    },
  );
}
