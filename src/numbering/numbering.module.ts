import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { TenantsModule } from '../tenants/tenants.module.js';
import { Counter } from './counter.entity.js';
import { PeriodsController } from './periods.controller.js';
import { SeriesController } from './series.controller.js';
import { Series } from './series.js';

@Module({
  imports: [TypeOrmModule.forFeature([Counter]), TenantsModule],
  controllers: [PeriodsController, SeriesController],
  providers: [Series],
})
export class NumberingModule {}
