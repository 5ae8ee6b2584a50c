import { Module } from '@nestjs/common';
import { OperationsModule } from '../operations/operations.module.js';
import { AttemptLog } from './attempt-log.js';
import { IdempotencyKeysController } from './idempotency-keys.controller.js';

@Module({ imports: [OperationsModule], controllers: [IdempotencyKeysController], providers: [AttemptLog] })
export class IdempotencyModule {}
