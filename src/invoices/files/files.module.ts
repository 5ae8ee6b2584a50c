import { Module } from '@nestjs/common';
import { TenantsModule } from '../../tenants/tenants.module.js';
import { FilesController } from './files.controller.js';
import { InvoiceFiles } from './invoice-files.js';
import { PreviewController } from './preview.controller.js';
import { Renderer } from './renderer.js';
import { FileQueue } from './file-queue.js';

@Module({
  imports: [TenantsModule],
  controllers: [FilesController, PreviewController],
  providers: [InvoiceFiles, Renderer, FileQueue],
  exports: [InvoiceFiles, FileQueue],
})
export class FilesModule {}
