import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Registry } from 'prom-client';
import { Endpoint } from '../../http/endpoint.js';
import { Metrics } from './metrics.js';

@Controller('metrics')
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Get()
  @Endpoint({ summary: 'Metrics for Prometheus', access: 'operator', files: ['text/plain'] })
  async scrape(@Res() reply: FastifyReply): Promise<void> {
    reply.type(Registry.PROMETHEUS_CONTENT_TYPE).send(await this.metrics.text());
  }
}
