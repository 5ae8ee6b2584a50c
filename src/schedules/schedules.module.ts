import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { BooksModule } from '../books/books.module.js';
import { OperationsModule } from '../operations/operations.module.js';
import { VatModule } from '../vat/vat.module.js';
import { ScheduleRow } from './schedule.entity.js';
import { SchedulesController } from './schedules.controller.js';
import { Schedules } from './schedules.js';

@Module({
  imports: [TypeOrmModule.forFeature([ScheduleRow]), BooksModule, OperationsModule, VatModule],
  controllers: [SchedulesController],
  providers: [Schedules],
})
export class SchedulesModule {}
