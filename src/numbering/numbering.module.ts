import { Module } from '@nestjs/common';
import { TenantsModule } from '../tenants/tenants.module.js';
import { PeriodsController } from './periods.controller.js';
import { SeriesController } from './series.controller.js';

@Module({ imports: [TenantsModule], controllers: [PeriodsController, SeriesController] })
export class NumberingModule {}
