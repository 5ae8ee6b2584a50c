import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import type { Link } from './chain-check.js';
import type { Chain } from './findings.js';
import { verifyLedger, type Verification } from './verify-ledger.js';

@Injectable()
export class LedgerVerifier {
  constructor(private readonly database: Database) {}

  verify(tenantId: string, earlier: Partial<Record<Chain, Link>>, isAbandoned: () => boolean): Promise<Verification> {
    return verifyLedger(this.database, tenantId, earlier, isAbandoned);
  }
}
