import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Logo } from '../../tenants/logo.entity.js';
import { InvoicesModule } from '../invoices.module.js';
import { AttachmentIntake } from './attachments/attachment-intake.js';
import { AttachmentStore } from './attachments/attachment-store.js';
import { AttachmentRow } from './attachments/attachment.entity.js';
import { FileQueue } from './file-queue.js';
import { FileStore } from './file-store.js';
import { FilesController } from './files.controller.js';
import { InvoiceFiles } from './invoice-files.js';
import { LinkRow } from './links/link.entity.js';
import { LinksController } from './links/links.controller.js';
import { Links } from './links/links.js';
import { PreviewController } from './preview.controller.js';
import { Renderer } from './renderer.js';

@Module({
  imports: [InvoicesModule, TypeOrmModule.forFeature([AttachmentRow, LinkRow, Logo])],
  controllers: [FilesController, LinksController, PreviewController],
  providers: [AttachmentIntake, AttachmentStore, FileQueue, FileStore, InvoiceFiles, Links, Renderer],
  exports: [InvoiceFiles, FileQueue],
})
export class FilesModule {}
