import { Module } from '@nestjs/common';
import { Chores } from './chores.js';
import { OperationWorker } from './operation-worker.js';
import { OperationsController } from './operations.controller.js';

@Module({
  controllers: [OperationsController],
  providers: [Chores, OperationWorker],
  exports: [Chores, OperationWorker],
})
export class OperationsModule {}
