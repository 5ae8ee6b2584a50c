import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import type { Config } from '../../config/config.js';
import type { Database } from '../../database/database.js';
import { ENDPOINT_EXTENSION, endpoints, type EndpointSpec } from '../../http/endpoint.js';
import { planOf } from '../../http/input/field.js';
import { KeyedDto } from '../../idempotency/key.js';
import { AppModule } from '../app.module.js';

export interface Route extends EndpointSpec {
  method: string;
  /** Such as `/v1/invoices/{id}`. */
  path: string;
  /** Such as `POST /v1/invoices`. */
  name: string;
  operationId: string;
  pathParameters: string[];
  /** Its body lists requests that each have a key. */
  isBatch: boolean;
  repeatable: boolean;
}

type Scanned = Record<string, Record<string, { [ENDPOINT_EXTENSION]?: number }>>;

/** Every route that has an `@Endpoint`. Nest's preview mode constructs no provider, so none needs a database. */
export async function findRoutes(): Promise<Route[]> {
  const root = AppModule.on({} as Config, {} as Database);
  const app = await NestFactory.create(root, new FastifyAdapter(), { preview: true, logger: ['error'] });
  const { paths } = SwaggerModule.createDocument(app, new DocumentBuilder().build());
  return Object.entries(paths as Scanned).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, { [ENDPOINT_EXTENSION]: index = -1 }]) => {
      const endpoint = endpoints[index];
      return endpoint ? routeOf(endpoint, method, path) : [];
    }),
  );
}

/** Such as `getInvoicesByIdPdf`. It depends on the URL alone, so renaming a controller breaks no generated client. */
function operationIdOf(method: string, path: string): string {
  const words = path.replace('/v1', '').replaceAll('{', 'by-').match(/\w+/g) ?? [];
  return method + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
}

function routeOf(endpoint: EndpointSpec, method: string, path: string): Route {
  const fields = endpoint.body ? [...planOf(endpoint.body).values()] : [];
  return {
    ...endpoint,
    method,
    path,
    name: `${method.toUpperCase()} ${path}`,
    operationId: operationIdOf(method, path),
    pathParameters: path.match(/(?<=\{)\w+/g) ?? [],
    isBatch: fields.some(({ form }) => form.item?.dto?.prototype instanceof KeyedDto),
    repeatable: endpoint.repeatable ?? (Boolean(endpoint.keyed) || method === 'get'),
  };
}
