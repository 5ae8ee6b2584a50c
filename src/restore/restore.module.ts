import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AttentionModule } from '../attention/attention.module.js';
import { BooksModule } from '../books/books.module.js';
import { Counter } from '../numbering/counter.entity.js';
import { LostNumbers } from '../numbering/lost-numbers.entity.js';
import { OperationsModule } from '../operations/operations.module.js';
import { TenantsModule } from '../tenants/tenants.module.js';
import { DailyBackups } from './daily-backups.js';
import { HoldsController } from './holds.controller.js';
import { Holds } from './holds.js';
import { RewindWatch } from './rewind-watch.js';

@Module({
  imports: [
    TypeOrmModule.forFeature([Counter, LostNumbers]),
    AttentionModule,
    BooksModule,
    OperationsModule,
    TenantsModule,
  ],
  controllers: [HoldsController],
  providers: [DailyBackups, Holds, RewindWatch],
  exports: [DailyBackups],
})
export class RestoreModule {}
