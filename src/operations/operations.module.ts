import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Chores } from './chores.js';
import { OperationWorker } from './operation-worker.js';
import { Operation } from './operation.entity.js';
import { OperationsController } from './operations.controller.js';
import { OperationsService } from './operations.service.js';

@Module({
  imports: [TypeOrmModule.forFeature([Operation])],
  controllers: [OperationsController],
  providers: [Chores, OperationsService, OperationWorker],
  exports: [Chores, OperationWorker],
})
export class OperationsModule {}
