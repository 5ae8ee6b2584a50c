import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AttentionRow } from './attention-row.entity.js';
import { AttentionController } from './attention.controller.js';
import { Attention } from './attention.js';

@Module({
  imports: [TypeOrmModule.forFeature([AttentionRow])],
  controllers: [AttentionController],
  providers: [Attention],
  exports: [Attention],
})
export class AttentionModule {}
