import { Module, type ModuleMetadata, type Type } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Scopes } from '../accounting/selection/scopes.js';
import { AttentionModule } from '../attention/attention.module.js';
import { BooksModule } from '../books/books.module.js';
import { DeliveryModule } from '../delivery/delivery.module.js';
import { OperationsModule } from '../operations/operations.module.js';
import { TenantsModule } from '../tenants/tenants.module.js';
import { VatModule } from '../vat/vat.module.js';
import { Balance } from './balance/balance.js';
import { ConnectionHealth } from './connection/connection-health.js';
import { StoredConnection } from './connection/connection.entity.js';
import { Connections } from './connection/connections.js';
import { Pace } from './connection/pace.js';
import { ShopHttp } from './connection/shop-http.js';
import { SaleRecord } from './records/sale-record.entity.js';
import { SalesService } from './records/sales.service.js';
import { connectionController } from './routes/connection.controller.js';
import { salesController } from './routes/sales.controller.js';
import { webhookController } from './routes/webhook.controller.js';
import type { SourceSpec } from './source.js';
import { Inbox } from './work/inbox.js';
import { SaleWorker } from './work/sale-worker.js';
import { SyncWorker } from './work/sync-worker.js';
import { Watch } from './work/watch.js';

const SHARED = [Connections, ConnectionHealth, Pace, ShopHttp, Inbox, SalesService, Scopes, SyncWorker];

@Module({
  imports: [
    TypeOrmModule.forFeature([StoredConnection, SaleRecord]),
    AttentionModule,
    BooksModule,
    DeliveryModule,
    OperationsModule,
    TenantsModule,
    VatModule,
  ],
  providers: [...SHARED, Balance, SaleWorker, Watch],
  exports: SHARED,
})
export class SalesModule {}

/** The module of a source: its routes, and its providers, one of which adds the `SaleSource` to `Connections`. */
export function sourceModule(spec: SourceSpec, providers: Type[]): ModuleMetadata {
  const controllers = [connectionController(spec), webhookController(spec), salesController(spec)];
  return { imports: [SalesModule], controllers, providers };
}
