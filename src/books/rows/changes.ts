import type { Matter } from '../../attention/matter.js';
import type { Table } from '../../database/writes.js';
import type { Payment } from '../../domain/account.js';
import type { Tenant } from '../../tenants/tenant.entity.js';
import type { StoredAccount } from '../accounts.js';

/** What has happened in a book since it was last written. */
export interface Changes {
  tenant: Tenant;
  issued: StoredAccount[];
  /** Earlier documents that got a correction, a replacement or a payment. */
  changed: StoredAccount[];
  payments: { payment: Payment; hash: string }[];
  /** The account of any document that these changes name. */
  accountOf(invoiceId: string): StoredAccount;
  insert<Row>(table: Table<Row>, rows: Row[]): void;
  raise(matter: Matter): void;
}
