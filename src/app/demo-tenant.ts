import type { INestApplication } from '@nestjs/common';
import { ApiKeys } from '../tenants/api-keys.js';
import { TenantSetup } from '../tenants/tenant-setup.js';
import { TenantsService } from '../tenants/tenants.service.js';

const SELLER = {
  name: 'Beispiel GmbH',
  street: 'Musterweg 1',
  postcode: '10115',
  city: 'Berlin',
  vatId: 'DE123456789',
  taxNumber: '30/123/45678',
  email: 'rechnung@example.com',
  phone: '+49 30 1234567',
  contactName: 'Buchhaltung',
  iban: 'DE02120300000000202051',
  bic: 'BYLADEM1001',
  legalNotice: 'Amtsgericht Berlin HRB 1',
};

const SALE = {
  idempotencyKey: 'order-1001',
  issueDate: '2026-05-02',
  recipient: { name: 'Erika Muster', street: 'Heidestraße 17', postcode: '51147', city: 'Köln' },
  lines: [{ name: 'Jahreslizenz', quantity: 1, unitPriceCents: 5000, vatCategory: 'S', vatRatePercent: 19 }],
};

/** Gives an empty database a sandbox to try things in. Says whether the key works: it may be revoked, or predate a restore. */
export async function offerDemoTenant(app: INestApplication, apiKey: string): Promise<boolean> {
  const [someTenant] = await app.get(TenantsService).list(1);
  if (someTenant) return (await app.get(ApiKeys).findInForce(apiKey)) !== null;
  const actor = { name: 'first start', correlationId: 'first-start' };
  await app.get(TenantSetup).createWithKey({ name: 'Demo', mode: 'sandbox', seller: SELLER }, actor, apiKey);
  return true;
}

/** The command reads the key from its file, since what is printed here often ends up in a log. */
export function demoCommand(url: string, keysFile: string): string {
  const key = `$(sed -n 's/^DEMO_API_KEY=//p' '${keysFile.replaceAll("'", `'\\''`)}')`;
  const headers = `-H "Authorization: Bearer ${key}" -H 'Content-Type: application/json'`;
  return `curl ${url}/v1/invoices ${headers} -d '${JSON.stringify(SALE)}'`;
}
