import { Module, type OnApplicationBootstrap } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { keepUp } from '../../database/embedded/upkeep.js';
import { BooksModule } from '../../books/books.module.js';
import { Chores } from '../../operations/chores.js';
import { OperationsModule } from '../../operations/operations.module.js';
import { RestoreModule } from '../../restore/restore.module.js';
import { MetricsController } from './metrics.controller.js';
import { Metrics } from './metrics.js';

const UPKEEP_MS = 2000;

/** What keeps the service running well: metrics, and the embedded database's housekeeping. */
@Module({
  imports: [BooksModule, OperationsModule, RestoreModule],
  controllers: [MetricsController],
  providers: [Metrics],
})
export class UpkeepModule implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    const { embedded, manager } = this.database;
    if (embedded)
      this.chores.every(UPKEEP_MS, 'keep up the embedded database', () => keepUp(manager, embedded.dataDir));
  }
}
