import { Injectable } from '@nestjs/common';
import { OperationWorker } from '../../operations/operation-worker.js';
import type { NewOperation } from '../../operations/operation.js';

interface Batch {
  operations: NewOperation[];
  stored: Promise<void>;
}

/** Stores events durably. Those of a tenant that arrive during one commit share the next. */
@Injectable()
export class Inbox {
  private readonly gathering = new Map<string, Batch>();
  private readonly lastCommit = new Map<string, Promise<unknown>>();

  constructor(private readonly worker: OperationWorker) {}

  store(tenantId: string, operation: NewOperation): Promise<void> {
    const batch = this.gathering.get(tenantId) ?? this.open(tenantId);
    batch.operations.push(operation);
    return batch.stored;
  }

  private open(tenantId: string): Batch {
    const operations: NewOperation[] = [];
    const stored = Promise.resolve(this.lastCommit.get(tenantId)).then(() => {
      this.gathering.delete(tenantId);
      return this.worker.enqueue(tenantId, operations);
    });
    const batch = { operations, stored };
    this.gathering.set(tenantId, batch);
    this.lastCommit.set(tenantId, Promise.allSettled([stored]));
    return batch;
  }
}
